#include "model/report/report.h"

#include "model/checks/checks.h"
#include "model/support/plain_text.h"

namespace scopelens {

std::shared_ptr<const Report> makeReport(std::shared_ptr<const ResolvedModel> resolved, const ReportOptions& options)
{
    auto report = std::make_shared<Report>(Report{.resolved = std::move(resolved)});
    for (const std::string& notice : report->model().notices)
        report->notices.append(plainText(notice));
    report->types = Types(*report->resolved);
    std::optional<Inference> inference;
    if (options.infer) {
        inference = options.startedInference.valid() ? options.startedInference.get()
                                                     : inferTypes(report->model(), options.inference, options.progress);
        report->notices += inference->notices;
        report->types.refine(*inference);
    }
    options.progress.checkpoint();
    report->roles = findRoles(*report->resolved, report->types, options.guessRoles);
    if (options.check)
        report->findings =
            runChecks(*report->resolved, report->types, inference ? &*inference : nullptr, options.progress);
    return report;
}

} // namespace scopelens
