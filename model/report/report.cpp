#include "model/report/report.h"

#include "model/support/plain_text.h"

namespace scopelens {

std::shared_ptr<const Report> makeReport(std::shared_ptr<const Structure> structure, const ReportOptions& options)
{
    auto report = std::make_shared<Report>(Report{.structure = std::move(structure)});
    for (const std::string& notice : report->model().notices)
        report->notices.append(plainText(notice));
    report->types = declaredTypes(*report->structure);
    options.progress.checkpoint();
    report->roles = findRoles(*report->structure, report->types, options.guessRoles);
    return report;
}

} // namespace scopelens
