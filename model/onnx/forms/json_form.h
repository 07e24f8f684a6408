#pragma once

#include "model/support/progress.h"

#include <set>
#include <string>

namespace google::protobuf {
class Message;
}

namespace scopelens {

/// Takes either style of keys. Returns the unknown fields that it skipped. Throws Error and Cancelled.
std::set<std::string> parseJson(const std::string& text, google::protobuf::Message& message, const Progress& progress);

} // namespace scopelens
