#pragma once

#include "model/support/progress.h"
#include "views/diagram/drawing_options.h"
#include "views/diagram/view_state.h"

#include <memory>

namespace scopelens {

struct Diagram;

/// Turns view states of one model into diagrams, and keeps the clusters that did not change.
/// Any thread may call it; calls take turns. It needs a QGuiApplication, for fonts.
class DiagramBuilder {
public:
    /// A layer among `splits` never shares a box with the layer before it.
    explicit DiagramBuilder(std::shared_ptr<const ResolvedModel> resolved, std::set<GroupId> splits = {});
    ~DiagramBuilder();
    DiagramBuilder(const DiagramBuilder&) = delete;
    DiagramBuilder& operator=(const DiagramBuilder&) = delete;

    const std::shared_ptr<const ResolvedModel>& resolved() const;
    /// Throws only Cancelled. What went wrong in Graphviz is in the diagram's notices.
    std::shared_ptr<const Diagram> build(
        const ViewState& view, const DrawingOptions& options = {}, const Progress& progress = {});

private:
    struct Memory;
    std::unique_ptr<Memory> m_memory;
};

} // namespace scopelens
