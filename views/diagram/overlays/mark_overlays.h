#pragma once

#include "model/report/report.h"
#include "views/diagram/paint/overlay.h"

namespace scopelens {

/// Marks each finding's place and, unless it is harmless, its related places.
class FindingOverlay : public Overlay {
public:
    using Overlay::Overlay;

    std::vector<Mark> marks() const override
    {
        constexpr std::size_t mostRelated = 8;
        MarkList list(diagram);
        for (std::size_t index = 0; index < report.findings.size(); ++index) {
            const Finding& finding = report.findings[index];
            // A picture that is about something else has no use for hints.
            const bool wantsHints = scene.hints && !diagram.partial;
            if (finding.severity == Severity::Note && !wantsHints && !contains(scene.traces, index, &Trace::finding))
                continue;
            list.add(finding.place.address(), index, finding.severity);
            const bool isHarmless = finding.severity == Severity::Note && !diagram.partial;
            for (const Place& related : finding.related | std::views::take(isHarmless ? 0 : mostRelated))
                list.add(addressNear(*report.resolved, related.element, finding.place.calls), index, finding.severity);
        }
        return list.take();
    }
};

class NoteOverlay : public Overlay {
public:
    using Overlay::Overlay;

    std::vector<Mark> marks() const override
    {
        MarkList list(diagram);
        for (std::size_t index = 0; index < scene.notes.size(); ++index)
            list.add({scene.notes[index].element}, index, std::nullopt);
        return list.take();
    }
};

} // namespace scopelens
