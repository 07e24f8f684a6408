#pragma once

#include "model/analysis/address/resolved_model.h"
#include "model/onnx/reader.h"

#include <cstdint>
#include <string>

namespace scopelens::fuzz {

inline std::string bytesOf(const std::uint8_t* data, std::size_t size)
{
    return {reinterpret_cast<const char*>(data), size};
}

/// Null where the bytes are refused. Any other exception is a fault.
inline std::shared_ptr<const Model> tryToRead(std::string bytes)
{
    try {
        return readModelBytes(std::move(bytes), "/absent/model.onnx");
    } catch (const Error&) {
        return nullptr;
    }
}

/// A model with scopes and findings, for what refers to one.
inline std::shared_ptr<const ResolvedModel> faultyExample()
{
    return std::make_shared<ResolvedModel>(tryToRead(R"(graph { input { name: "x" } output { name: "y" }
        node { name: "pick" op_type: "If" input: "x" output: "y" attribute { name: "then_branch" g {
            node { name: "sum" op_type: "Add" input: ["x", "w"] output: "x" } output { name: "x" } } } } })"));
}

} // namespace scopelens::fuzz
