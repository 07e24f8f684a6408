#include "app/cli/diff_command.h"

#include "app/cli/diff_text.h"
#include "model/support/plain_text.h"

#include <QJsonObject>

#include <future>

namespace scopelens::cli {

int run(const DiffCommand& command)
{
    const Grouping grouping = command.output.empty() ? Grouping::PartitionsOnly : Grouping::All;
    auto opening = std::async(std::launch::async, openResolved, command.models[After], grouping);
    const Both<std::shared_ptr<const ResolvedModel>> models{
        openResolved(command.models[Before], grouping), opening.get()};

    // The model before is only checked where there is something to hold against it.
    auto checking = std::async(std::launch::async, [&] {
        Both<std::shared_ptr<const Report>> reports{nullptr, reportOn(models[After], {})};
        const auto matters = [](const Finding& finding) { return finding.severity > Severity::Note; };
        const bool wanted = !command.output.empty() || std::ranges::any_of(reports[After]->findings, matters);
        reports[Before] = reportOn(models[Before], {.infer = wanted, .check = wanted});
        return reports;
    });
    const auto comparison = compareModels(pairModels(models));
    const auto reports = checking.get();
    const auto findings = newFindings(*comparison->pairing, {reports[Before]->findings, reports[After]->findings});

    if (command.json)
        printJson(comparisonJson(*comparison, findings));
    else
        print(comparisonText(*comparison, findings, command.all));
    return comparison->changes.empty() ? exitSuccess : exitNegative;
}

} // namespace scopelens::cli
