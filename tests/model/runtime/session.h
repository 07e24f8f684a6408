#pragma once

#include "model/ir/type.h"

#include <QString>

#include <map>

// ONNX Runtime, without its optimizations, as the judge of what Scopelens states and writes.
namespace scopelens::test {

struct RuntimeTensor {
    ElementType element = ElementType::Float32;
    std::vector<std::int64_t> dims;
    std::string bytes;

    bool operator==(const RuntimeTensor&) const = default;
};
using Feeds = std::map<std::string, RuntimeTensor>;

bool hasRuntime();
/// Empty where the model loads.
QString runtimeRefusal(const QString& path);
/// Takes the feeds that the model has inputs for. Throws where it does not load or run.
std::vector<RuntimeTensor> runModel(const QString& path, const Feeds& feeds);

} // namespace scopelens::test

#define SKIP_WITHOUT_RUNTIME() \
    if (!scopelens::test::hasRuntime()) \
    QSKIP("This toolchain has no ONNX Runtime.")
