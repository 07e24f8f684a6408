#include "tests/model/runtime/session.h"

#include <stdexcept>

#ifdef SCOPELENS_HAS_RUNTIME
#include <onnxruntime/core/session/onnxruntime_cxx_api.h>
#endif

namespace scopelens::test {

#ifdef SCOPELENS_HAS_RUNTIME

namespace {

Ort::Session load(const Ort::Env& environment, const QString& path)
{
    Ort::SessionOptions options;
    options.SetGraphOptimizationLevel(ORT_DISABLE_ALL).SetIntraOpNumThreads(1);
    return {environment, path.toStdString().c_str(), options};
}

Ort::Env quietEnvironment()
{
    Ort::Env environment(ORT_LOGGING_LEVEL_FATAL);
    environment.DisableTelemetryEvents();
    return environment;
}

} // namespace

bool hasRuntime()
{
    return true;
}

std::vector<RuntimeTensor> runModel(const QString& path, const Feeds& feeds)
{
    const Ort::Env environment = quietEnvironment();
    Ort::Session session = load(environment, path);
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
        load(quietEnvironment(), path);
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
