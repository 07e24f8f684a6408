#pragma once

#include "model/analysis/names/element.h"

#include <QMultiHash>
#include <QString>

#include <cstdint>
#include <optional>

namespace scopelens {

struct Model;
struct ResolvedModel;

/// Describes an element by names as well as by position, so that it can be found in a later export.
struct Anchor {
    enum class Kind : std::uint8_t { Scope, Node, Value, Partition, Group };

    Kind kind = Kind::Scope;
    QString name;       ///< Of a scope, its title; of a group, its module path. A node's may be empty.
    QString output;     ///< The first output of a node, of a scope's owner, or of a group's first node.
    QString scope;      ///< The id of the scope that it is, or lies in.
    QString scopeLabel; ///< The same scope by names.
    int position = -1;  ///< Of a node in its scope.
    QString member;     ///< The model in an archive of several. Without one, it holds for each of them.

    bool operator==(const Anchor&) const = default;
};

/// A read is anchored at its definition, or at its reader where it has none. Absent for the empty element.
std::optional<Anchor> anchorOf(const ResolvedModel& resolved, const Element& element);

/// False for an anchor in another model of the same archive.
bool isAbout(const Anchor& anchor, const Model& model);

/// Finds anchors in a model, which must outlive it. Each kind is indexed when it is first asked for.
class AnchorFinder {
public:
    explicit AnchorFinder(const ResolvedModel& resolved) : m_resolved(resolved) {}

    /// Empty where the element is gone, or where several fit equally well.
    Element find(const Anchor& anchor);

private:
    using Index = QMultiHash<QString, Element>;
    const Index& index(Anchor::Kind kind);

    const ResolvedModel& m_resolved;
    QHash<int, Index> m_indexes;
};

} // namespace scopelens
