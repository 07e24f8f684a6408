#include "views/widgets/inspector/page_maker.h"

#include "model/analysis/tracing/conditions.h"
#include "model/ir/labels.h"
#include "model/report/control_flow.h"
#include "model/report/profile_lists.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

Line phraseLine(const PageMaker& make, const Cell& lead, const Phrase& phrase)
{
    Line line{.cells = {lead}, .flow = Line::Flow::Sentence};
    for (const Phrase::Piece& piece : phrase.pieces) {
        Cell& cell = line.cells.emplace_back(piece.element == Element() ? Cell() : make.link(piece.element));
        cell.text = piece.text;
    }
    return line;
}

/// It names one of the small inputs, since that is what there is to assume.
Line dependenceLine(const PageMaker& make, NodeId owner, Dependence dependence)
{
    const ValueId input =
        dependence == Dependence::Inputs ? smallInputBehind(make.resolved(), owner, make.calls()) : ValueId();
    Line line{.cells = {muted(dependenceText(dependence) + (input ? ", such as " : ""))}, .flow = Line::Flow::Sentence};
    if (input)
        line.cells.push_back(make.link(input));
    return line;
}

} // namespace

Row conditionRow(const PageMaker& make, NodeId owner)
{
    const PhraseStyle style{.longest = 140, .briefNames = true};
    const Report& report = make.report();
    Row row{{phraseLine(make, {plainText(make.model()[owner].opType) + u' ', Cell::Look::Strong},
        conditionOf(make.resolved(), owner, style))}};
    if (const Phrase start = startConditionOf(make.resolved(), owner, style); !start.pieces.empty())
        row.lines.push_back(phraseLine(make, muted("starts if "), start));
    if (const Inference::Verdict* verdict = report.inference.verdictOf(owner, make.calls())) {
        const bool stands =
            isDecided(*verdict) && report.inference.isReachable(make.model()[owner].scope, make.calls());
        row.lines.push_back(
            paragraph(verdictText(report, owner, make.calls()), stands ? Cell::Look::Strong : Cell::Look::Muted));
        row.lines.push_back(dependenceLine(make, owner, verdict->dependsOn));
    }
    for (const ScopeId body : report.profile ? std::span(make.model()[owner].bodies) : std::span<const ScopeId>())
        row.lines.push_back(
            {{make.link(body, scopeTitle(make.model(), body)), {runsText(report.profile->scopes[body].runs)}}});
    return row;
}

std::vector<Line> carriedLines(const PageMaker& make, const Inference::Carried& carried)
{
    std::vector<Line> lines{{{{changeText(carried), keepsShape(carried) ? Cell::Look::Muted : Cell::Look::Plain}}}};
    for (const auto& [label, entry] :
        {std::pair("initial", carried.initial), {"in", carried.in}, {"out", carried.out}}) {
        const Type& type = make.report().inference.entries[entry].type;
        lines.push_back({{muted(label)}, {muted(type.known() ? typeName(type) : "not known")}});
        if (keepsShape(carried))
            return {{lines.front().cells, lines.back().trailing}};
    }
    return lines;
}

} // namespace scopelens
