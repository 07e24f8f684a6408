#include "tests/model/runtime/session.h"

#include "model/runtime/ort_api.h"

#include <stdexcept>

#ifdef SCOPELENS_HAS_RUNTIME
#include <onnxruntime/core/session/onnxruntime_cxx_api.h>
#endif

namespace scopelens::test {

#ifdef SCOPELENS_HAS_RUNTIME

namespace {

// The helper calls the runtime without its header, so this is where their tables are held against each other.
template <class Signature> constexpr bool liesAt(ort::Entry<Signature> entry, std::size_t offset)
{
    return entry.index * sizeof(void*) == offset;
}
static_assert(liesAt(ort::getErrorMessage, offsetof(OrtApi, GetErrorMessage)));
static_assert(liesAt(ort::createEnv, offsetof(OrtApi, CreateEnv)));
static_assert(liesAt(ort::disableTelemetryEvents, offsetof(OrtApi, DisableTelemetryEvents)));
static_assert(liesAt(ort::createSessionFromArray, offsetof(OrtApi, CreateSessionFromArray)));
static_assert(liesAt(ort::run, offsetof(OrtApi, Run)));
static_assert(liesAt(ort::createSessionOptions, offsetof(OrtApi, CreateSessionOptions)));
static_assert(liesAt(ort::setSessionExecutionMode, offsetof(OrtApi, SetSessionExecutionMode)));
static_assert(liesAt(ort::disableMemPattern, offsetof(OrtApi, DisableMemPattern)));
static_assert(liesAt(ort::setSessionGraphOptimizationLevel, offsetof(OrtApi, SetSessionGraphOptimizationLevel)));
static_assert(liesAt(ort::setInterOpNumThreads, offsetof(OrtApi, SetInterOpNumThreads)));
static_assert(liesAt(ort::createCustomOpDomain, offsetof(OrtApi, CreateCustomOpDomain)));
static_assert(liesAt(ort::customOpDomainAdd, offsetof(OrtApi, CustomOpDomain_Add)));
static_assert(liesAt(ort::addCustomOpDomain, offsetof(OrtApi, AddCustomOpDomain)));
static_assert(liesAt(ort::createTensor, offsetof(OrtApi, CreateTensorAsOrtValue)));
static_assert(liesAt(ort::isTensor, offsetof(OrtApi, IsTensor)));
static_assert(liesAt(ort::getTensorMutableData, offsetof(OrtApi, GetTensorMutableData)));
static_assert(liesAt(ort::fillStringTensor, offsetof(OrtApi, FillStringTensor)));
static_assert(liesAt(ort::getStringTensorDataLength, offsetof(OrtApi, GetStringTensorDataLength)));
static_assert(liesAt(ort::getStringTensorContent, offsetof(OrtApi, GetStringTensorContent)));
static_assert(liesAt(ort::getTensorElementType, offsetof(OrtApi, GetTensorElementType)));
static_assert(liesAt(ort::getDimensionsCount, offsetof(OrtApi, GetDimensionsCount)));
static_assert(liesAt(ort::getDimensions, offsetof(OrtApi, GetDimensions)));
static_assert(liesAt(ort::getTensorTypeAndShape, offsetof(OrtApi, GetTensorTypeAndShape)));
static_assert(liesAt(ort::getAllocatorWithDefaultOptions, offsetof(OrtApi, GetAllocatorWithDefaultOptions)));
static_assert(liesAt(ort::createValue, offsetof(OrtApi, CreateValue)));
static_assert(liesAt(ort::kernelInfoGetInteger, offsetof(OrtApi, KernelInfoGetAttribute_int64)));
static_assert(liesAt(ort::kernelContextGetInput, offsetof(OrtApi, KernelContext_GetInput)));
static_assert(liesAt(ort::kernelContextGetOutput, offsetof(OrtApi, KernelContext_GetOutput)));
static_assert(liesAt(ort::releaseSession, offsetof(OrtApi, ReleaseSession)));
static_assert(liesAt(ort::releaseValue, offsetof(OrtApi, ReleaseValue)));
static_assert(liesAt(ort::releaseShapeInfo, offsetof(OrtApi, ReleaseTensorTypeAndShapeInfo)));
static_assert(liesAt(ort::addSessionConfigEntry, offsetof(OrtApi, AddSessionConfigEntry)));
static_assert(liesAt(ort::hasValue, offsetof(OrtApi, HasValue)));
static_assert(offsetof(ort::Operator, inputMemory) == offsetof(OrtCustomOp, GetInputMemoryType));

Ort::Session load(const QString& path)
{
    // Making one takes longer than a small model's run.
    static Ort::Env environment(ORT_LOGGING_LEVEL_FATAL);
    environment.DisableTelemetryEvents();
    Ort::SessionOptions options;
    options.SetGraphOptimizationLevel(ORT_DISABLE_ALL).SetIntraOpNumThreads(1);
    return {environment, path.toStdString().c_str(), options};
}

} // namespace

bool hasRuntime()
{
    return true;
}

std::vector<RuntimeTensor> runModel(const QString& path, const Feeds& feeds)
{
    Ort::Session session = load(path);
    const Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtDeviceAllocator, OrtMemTypeDefault);
    Feeds held = feeds;
    Ort::IoBinding binding(session);
    for (const std::string& name : session.GetInputNames()) {
        RuntimeTensor& feed = held.at(name);
        binding.BindInput(name.c_str(),
            Ort::Value::CreateTensor(memory, feed.bytes.data(), feed.bytes.size(), feed.dims.data(), feed.dims.size(),
                static_cast<ONNXTensorElementDataType>(feed.element)));
    }
    for (const std::string& name : session.GetOutputNames())
        binding.BindOutput(name.c_str(), memory);
    session.Run({}, binding);

    std::vector<RuntimeTensor> results;
    for (const Ort::Value& value : binding.GetOutputValues()) {
        const Ort::TensorTypeAndShapeInfo type = value.GetTensorTypeAndShapeInfo();
        const auto* data = static_cast<const char*>(value.GetTensorRawData());
        results.push_back({static_cast<ElementType>(type.GetElementType()), type.GetShape(),
            {data, data + value.GetTensorSizeInBytes()}});
    }
    return results;
}

QString runtimeRefusal(const QString& path)
{
    try {
        load(path);
        return {};
    } catch (const Ort::Exception& error) {
        return error.what();
    }
}

#else

bool hasRuntime()
{
    return false;
}

std::vector<RuntimeTensor> runModel(const QString&, const Feeds&)
{
    throw std::logic_error("There is no ONNX Runtime.");
}

QString runtimeRefusal(const QString&)
{
    return "There is no ONNX Runtime.";
}

#endif

} // namespace scopelens::test
