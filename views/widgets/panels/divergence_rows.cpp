#include "views/widgets/panels/divergence_rows.h"

#include "model/run/run_text.h"
#include "model/support/plain_text.h"

namespace scopelens {

Sections divergenceSections(const std::shared_ptr<const RunComparison>& runs,
    const std::function<void(const Divergence&)>& visit, const std::function<void(const Change&)>& showCause)
{
    std::vector<Row> head;
    if (const std::optional<Divergence>& first = runs->first) {
        const Action go = [runs, visit] { visit(*runs->first); };
        Row& row = head.emplace_back(
            Row{{{{{first->kind == Divergence::Kind::Failure ? "failure" : "first divergence", Severity::Error}},
                     {{"Go there", Cell::Look::Plain, go}}},
                    paragraph(first->text.brief().quoted())},
                go});
        if (first->cause)
            row.lines.push_back(
                {{{"Show the change", Cell::Look::Plain, [runs, showCause] { showCause(*runs->first->cause); }}}});
    }
    const auto madeUp = std::ranges::count(runs->runs[Before]->inputs, RunInput::Source::MadeUp, &RunInput::source);
    for (const QString& notice : runs->notices
            + QStringList(madeUp > 0 ? 1 : 0, "Made up: " + counted(madeUp, "input") + ". Real ones tell more."))
        head.push_back(remarkRow(notice));

    const auto errorCell = [runs](double error) {
        return Cell{errorText(error), error > runs->tolerance ? Cell::Look::Fault : Cell::Look::Muted};
    };
    const Section worst{"Own errors", runs->worst.size(), [=](std::size_t index) {
                            const Divergence& divergence = runs->worst[index];
                            const ResolvedModel& resolved = *runs->runs[After]->resolved;
                            const Element& value = divergence.places[After].element;
                            return Row{
                                {{{{nameOf(resolved, value), Cell::Look::Plain, [=] { visit(runs->worst[index]); }}},
                                     {errorCell(divergence.error)}},
                                    {{muted(plainText(resolved.model[nodeOf(resolved, value)].opType))},
                                        {muted(iterationText(divergence.iteration))}}}};
                        }};
    constexpr std::size_t fewRows = 8;
    const Section outputs = sectionOf("Outputs, each model on its own", runs->outputs, [](const auto& output) {
        return Row{{{{{plainText(output.first)}},
            {muted(!output.second         ? "unknown"
                    : *output.second == 0 ? "equal"
                                          : "off by " + errorText(*output.second))}}}};
    });
    return {sectionOf({}, std::move(head)), worst.foldedAtFirst(worst.size > fewRows),
        outputs.foldedAtFirst(outputs.size > fewRows)};
}

} // namespace scopelens
