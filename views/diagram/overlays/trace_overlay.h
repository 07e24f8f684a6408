#pragma once

#include "model/report/report.h"
#include "views/diagram/paint/highlight.h"
#include "views/diagram/paint/overlay.h"

#include <algorithm>

namespace scopelens {

/// Highlights the paths of the traces, and dims the rest.
class TraceOverlay : public Overlay {
public:
    TraceOverlay(const Scene& shown, const TextMetrics& measuring, const Highlight& highlight)
        : Overlay(shown, measuring), m_highlight(highlight)
    {
        for (const Trace& trace : scene.traces) {
            for (const Element& element : trace.colour ? std::span(trace.elements) : std::span<const Element>()) {
                if (const ValueId value = valueOf(*diagram.resolved, element);
                    value && !std::holds_alternative<NodeId>(element))
                    m_colours.try_emplace(value, theme.trace(*trace.colour));
            }
        }
    }

    void toneCluster(const Cluster& cluster, Tone& tone) const override
    {
        const Highlight::Parts* parts = m_highlight.on(*cluster.layout);
        if (cluster.layout->kind == ClusterKind::Group && !cluster.layout->open)
            apply(parts && parts->inside, {}, tone);
    }

    void toneItem(const Cluster& cluster, ItemIndex index, Tone& tone) const override
    {
        const Highlight::Parts* parts = m_highlight.on(*cluster.layout);
        const Item& item = cluster.layout->items[index];
        // An owner's title says where a trace is, as a cluster's does.
        if (const bool highlighted = parts && parts->items[index]; highlighted || !item.isTitle())
            apply(highlighted, item.value, tone);
    }

    void toneWire(const Cluster&, const Wire& wire, Tone& tone) const override
    {
        const auto traced =
            std::ranges::find_if(wire.bundled, [this](ValueId value) { return m_colours.contains(value); });
        apply(tone.highlighted, traced == wire.bundled.end() ? wire.value : *traced, tone);
    }

private:
    void apply(bool highlighted, ValueId value, Tone& tone) const
    {
        tone.highlighted = highlighted;
        // In an excerpt, the little that surrounds a trace is there to be read.
        tone.dimmed = !highlighted && (tone.dimmed || (scene.dims && !diagram.partial));
        if (const auto colour = m_colours.find(value); highlighted && colour != m_colours.end())
            tone.accent = colour->second;
    }

    const Highlight& m_highlight;
    std::unordered_map<ValueId, QColor> m_colours;
};

} // namespace scopelens
