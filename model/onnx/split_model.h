#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scopelens {

/// A model's slim bytes with the main graph's nodes set apart. Parsed all at once, these would take five times
/// their size, so their readers take them one by one.
struct SplitModel {
    explicit SplitModel(std::string_view slim);

    std::string rest;                        ///< A ModelProto.
    std::vector<std::string_view> mainNodes; ///< Each a NodeProto.
};

/// The strings of a node.
struct NodeText {
    std::string_view name;
    std::string_view opType;
    std::string_view domain;
    std::string_view overload;
    std::string_view doc;
    std::vector<std::string_view> inputs;
    std::vector<std::string_view> outputs;
    bool hasOtherFields = false; ///< Such as attributes.

    /// Points all into the bytes of this NodeProto.
    void read(std::string_view node);
};

} // namespace scopelens
