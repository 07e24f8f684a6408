#pragma once

#include "model/ir/model.h"

#include <QString>

namespace scopelens {

/// What can be done to a copy of the model. New names are chosen when it is made.
namespace edit {

struct SortNodes {
    ScopeId scope;
};
struct ReturnThroughIdentity {
    ReadId output;
};
/// With its reads.
struct RenameValue {
    ValueId value;
};
struct RenameNode {
    NodeId node;
};
struct Redirect {
    ReadId read;
    ValueId value;
};
/// An unknown type drops the value_infos.
struct Declare {
    ScopeId scope;
    std::string name;
    Type type;
};
/// Opens the declared sizes that inference does not confirm, of the value and of what follows from it.
struct OpenShapes {
    ValueId value;
};
/// Drops the declared type of the value, and those of what follows from it where they are wrong for the same reason.
struct DropStaleTypes {
    ValueId value;
};
struct SetCastType {
    NodeId node;
    ElementType element;
};
/// To a function, or without one to the model.
struct AddImport {
    FunctionId function;
    OpsetImport opset;
};
struct DropInput {
    ValueId value;
};
struct DropInitializer {
    ValueId value;
};
/// Adds blank slots, or drops the last ones.
struct ResizeSlots {
    NodeId node;
    int inputs = 0;
    int outputs = 0;
};

} // namespace edit

using Edit = std::variant<edit::SortNodes, edit::ReturnThroughIdentity, edit::RenameValue, edit::RenameNode,
    edit::Redirect, edit::Declare, edit::OpenShapes, edit::DropStaleTypes, edit::SetCastType, edit::AddImport,
    edit::DropInput, edit::DropInitializer, edit::ResizeSlots>;

/// As in JSON, such as "sort-nodes".
const char* editName(const Edit& edit);

/// One way to mend a finding.
struct Repair {
    QString text; ///< Such as "Sort the nodes of main".
    Edit edit;
    bool safe = false; ///< The fault has this one meaning. Otherwise only the user can choose it.
};

} // namespace scopelens
