#pragma once

#include "model/onnx/skim.h"
#include "model/support/progress.h"

#include <set>
#include <string>
#include <vector>

namespace google::protobuf {
class Message;
}

namespace scopelens {

struct BinaryForm {
    Root root = Root::Model;
    std::string bytes;
};

/// Whether a text, of which this is only the start, is meant as ONNX.
bool startsLikeModelText(std::string head);
/// Turns protobuf text, JSON or ONNX's own syntax into the binary form. Throws Error and Cancelled.
BinaryForm textToBinary(std::string bytes, std::vector<std::string>& notices, const Progress& progress);

/// Takes either style of keys. Returns the unknown fields that it skipped. Throws Error and Cancelled.
std::set<std::string> parseJson(const std::string& text, google::protobuf::Message& message, const Progress& progress);

} // namespace scopelens
