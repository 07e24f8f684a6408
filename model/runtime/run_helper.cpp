#include "model/runtime/run_helper.h"

#include "model/onnx/writer/probed_model.h"
#include "model/runtime/recorder.h"

#include <QLibrary>

#include <cstring>

namespace scopelens {
namespace {

using protocol::RunEnd;

constexpr int onlyFatalLogs = 4;
constexpr int parallelMode = 1;
constexpr int sequenceKind = 2;

/// Enter(token) → token begins a scope, and Probe(token, value) reports a tensor. Both have the attribute "id".
struct ProbeOperator : ort::Operator {
    struct Kernel {
        const ProbeOperator& op;
        int id;
    };

    ProbeOperator(ort::Api runtime, Recorder& sink, bool isEnter) : api(runtime), recorder(sink), enters(isEnter)
    {
        createKernel = [](const Operator* op, const void*, const ort::KernelInfo* info) -> void* {
            return new Kernel{
                of(op), static_cast<int>(of(op).api.get<std::int64_t>(ort::kernelInfoGetInteger, info, "id"))};
        };
        destroyKernel = [](void* kernel) { delete static_cast<Kernel*>(kernel); };
        compute = [](void* kernel, ort::Context* context) {
            static_cast<Kernel*>(kernel)->op.observe(static_cast<Kernel*>(kernel)->id, context);
        };
        name = [](const Operator* op) { return of(op).enters ? probing::enter : probing::probe; };
        provider = [](const Operator*) -> const char* { return nullptr; };
        inputCount = [](const Operator* op) -> std::size_t { return of(op).enters ? 1 : 2; };
        outputCount = [](const Operator* op) -> std::size_t { return of(op).enters ? 1 : 0; };
        inputType = outputType = [](const Operator*, std::size_t slot) {
            return static_cast<int>(slot == 0 ? ElementType::Float32 : ElementType::Undefined);
        };
        inputKind = outputKind = inputMemory = [](const Operator*, std::size_t) { return 0; };
    }

    static const ProbeOperator& of(const Operator* op) { return *static_cast<const ProbeOperator*>(op); }

    void observe(int id, ort::Context* context) const
    {
        if (enters) {
            api.get<ort::Value*>(ort::kernelContextGetOutput, context, 0U, nullptr, 0U);
            recorder.enter(id);
        } else if (const auto* tensor =
                       id < 0 ? nullptr : api.get<const ort::Value*>(ort::kernelContextGetInput, context, 1U)) {
            recorder.record(id, tensor);
        }
    }

    ort::Api api;
    Recorder& recorder;
    bool enters;
};

ort::Session* load(ort::Api api, const protocol::RunRequestT& request, std::span<const ProbeOperator> operators)
{
    const auto* environment = api.get<ort::Environment*>(ort::createEnv, onlyFatalLogs, "scopelens");
    api(ort::disableTelemetryEvents, environment);
    auto* options = api.get<ort::Options*>(ort::createSessionOptions);
    api(ort::setSessionGraphOptimizationLevel, options, 0);
    api(ort::disableMemPattern, options);
    // On the CPU this still runs one node at a time. It spares the search for buffers to reuse, which is quadratic.
    api(ort::setSessionExecutionMode, options, parallelMode);
    api(ort::setInterOpNumThreads, options, 2);
    // Weights are named by their paths from the root. Older runtimes look in the current folder.
    api(ort::addSessionConfigEntry, options, "session.model_external_initializers_file_folder_path", "/");
    std::filesystem::current_path("/");
    auto* domain = api.get<ort::Domain*>(ort::createCustomOpDomain, probing::domain);
    for (const ProbeOperator& op : operators)
        api(ort::customOpDomainAdd, domain, &op);
    api(ort::addCustomOpDomain, options, domain);
    return api.get<ort::Session*>(
        ort::createSessionFromArray, environment, request.bytes.data(), request.bytes.size(), options);
}

std::vector<const char*> pointersOf(const std::vector<std::string>& texts)
{
    return transformed(texts, &std::string::c_str);
}

ort::Value* valueOf(ort::Api api, const protocol::FeedT& feed)
{
    auto* tensor =
        api.get<ort::Value*>(ort::createTensor, api.get<ort::Allocator*>(ort::getAllocatorWithDefaultOptions),
            feed.dims.data(), feed.dims.size(), feed.element);
    if (!feed.strings.empty())
        api(ort::fillStringTensor, tensor, pointersOf(feed.strings).data(), feed.strings.size());
    else if (!feed.numbers.empty())
        std::memcpy(api.get<void*>(ort::getTensorMutableData, tensor), feed.numbers.data(), feed.numbers.size());
    return feed.listed ? api.get<ort::Value*>(ort::createValue, &tensor, 1U, sequenceKind) : tensor;
}

/// Returns the runtime's complaint; empty where it ran.
std::string attempt(ort::Api api, ort::Session* session, const protocol::RunRequestT& request, std::size_t index,
    Recorder& recorder, std::vector<double>& outputErrors)
{
    std::vector<const char*> names;
    std::vector<ort::Value*> values;
    std::vector<ort::Value*> results(request.outputs.size());
    std::string complaint;
    outputErrors.clear();
    try {
        for (const auto& feed : request.attempts[index]->feeds) {
            names.push_back(feed->name.c_str());
            values.push_back(valueOf(api, *feed));
        }
        api(ort::run, session, nullptr, names.data(), values.data(), values.size(), pointersOf(request.outputs).data(),
            results.size(), results.data());
        for (std::size_t slot = 0; slot < results.size(); ++slot) {
            const bool isTensor =
                api.get<int>(ort::hasValue, results[slot]) != 0 && api.get<int>(ort::isTensor, results[slot]) != 0;
            outputErrors.push_back(isTensor ? recorder.measureOutput(slot, results[slot]) : Reference::notMeasured);
            if (isTensor && request.results.at(slot) >= 0)
                recorder.record(request.results[slot], results[slot]);
        }
    } catch (const std::exception& error) {
        complaint = error.what();
    }
    for (ort::Value* value : values)
        api(ort::releaseValue, value);
    return complaint;
}

} // namespace

protocol::RunAnswerT answerRunRequest(const protocol::RunRequestT& request, const SendFrame& send, Reference& reference)
{
    qputenv("ORT_DISABLE_TELEMETRY", "1");
    QLibrary library(QString::fromStdString(request.library));
    const auto getApiBase = reinterpret_cast<const ort::ApiBase* (*)()>(library.resolve("OrtGetApiBase"));
    if (!getApiBase)
        return {.end = RunEnd::NoLibrary, .message = library.errorString().toStdString()};
    const std::string version = getApiBase()->version();
    const ort::Api api{getApiBase()->table(ort::apiVersion)};
    if (!api.table)
        return {
            .end = RunEnd::NoLibrary, .message = "It is version " + version + ", and 1.16 is the oldest that will do"};

    Recorder recorder(api, send, request, reference);
    platform::onCrash([&](const char* signal) {
        recorder.flush();
        send(protocol::messageOf(protocol::RunAnswerT{.end = RunEnd::Crashed, .version = version, .message = signal}));
    });
    const std::array operators{ProbeOperator(api, recorder, true), ProbeOperator(api, recorder, false)};
    ort::Session* session = nullptr;
    try {
        session = load(api, request, operators);
    } catch (const std::exception& error) {
        return {.end = RunEnd::Refused, .version = version, .message = error.what()};
    }

    // Where none of several attempts runs, the first is the one to show.
    const std::size_t count = request.attempts.size();
    protocol::RunAnswerT answer{.version = version};
    std::size_t last = 0;
    for (std::size_t index = 0; index < count + (count > 1 ? 1 : 0) && (index == 0 || !answer.message.empty());
        ++index) {
        last = index % count;
        recorder.restart(static_cast<int>(last), version);
        answer.message = attempt(api, session, request, last, recorder, answer.output_errors);
    }
    recorder.flush();
    answer.end = answer.message.empty() ? RunEnd::Ran : RunEnd::Failed;
    if (request.tandem && !request.tandem->leads && count > 0) {
        recorder.lookAway();
        attempt(api, session, request, last, recorder, answer.output_errors);
    }
    if (request.tandem || count == 0)
        api(ort::releaseSession, session);
    answer.out_of_room = reference.isOutOfRoom();
    return answer;
}

} // namespace scopelens
