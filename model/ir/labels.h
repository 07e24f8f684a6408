#pragma once

#include "model/ir/ids.h"
#include "model/support/plain_text.h"

#include <QString>

#include <string>
#include <string_view>

namespace scopelens {

struct Model;
struct Node;

/// The id that scripts use, such as "main/3.then_branch".
std::string scopePath(const Model& model, ScopeId scope);
/// With the node's position, if there is a node, as in "main/3.body:2".
QString placePath(const Model& model, ScopeId scope, NodeId node);
/// None where no scope has this id.
ScopeId findScope(const Model& model, std::string_view path);

/// The last step of a label, such as "then_branch", "arms[1]" or a function's name.
QString scopeTitle(const Model& model, ScopeId scope);
/// The same, but "then" and "else" for the branches of an If.
QString briefScopeTitle(const Model& model, ScopeId scope);
/// Such as "main › repeat › body". With `below`, only the steps under that ancestor.
QString scopeLabel(const Model& model, ScopeId scope, ScopeId below = {});
/// For a narrow list. A long label loses "main", the paths in its owners' names and "_branch", and keeps each step.
QString briefScopeLabel(const Model& model, ScopeId scope);
/// Both of those, for a sentence.
Text scopeText(const Model& model, ScopeId scope);
/// The node's name, or its operator and position where it has none.
QString nodeLabel(const Model& model, NodeId node);
/// For a node without a name, its position, such as " #3"; else empty.
QString numberOf(const Node& node);
/// The same label, or its end where it is long, as in "…/decoder/If_3".
QString briefNodeLabel(const Model& model, NodeId node);
/// "domain::name", and "::overload" where there is one.
QString functionLabel(std::string_view domain, std::string_view name, std::string_view overload);
QString functionLabel(const Model& model, FunctionId function);

} // namespace scopelens
