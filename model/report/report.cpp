#include "model/report/report.h"

#include "model/checks/checks.h"
#include "model/inference/infer.h"
#include "model/support/plain_text.h"

namespace scopelens {

bool Report::mayHaveRun(ScopeId scope, std::span<const NodeId> calls) const
{
    // What has happened outweighs what was assumed.
    if (profile && profile->scopes[scope].runs)
        return !profile->neverRan(scope);
    return inference.isReachable(scope, calls);
}

std::shared_ptr<const Report> makeReport(std::shared_ptr<const ResolvedModel> resolved, const ReportOptions& options)
{
    auto report = std::make_shared<Report>(Report{.resolved = std::move(resolved)});
    for (const std::string& notice : report->model().notices)
        report->notices.append(plainText(notice));
    report->types = Types(*report->resolved);
    report->assumed = AssumedInputs(report->model(), options.assumptions);
    const Report* cached = options.previous.get();
    if (cached && (cached->resolved != report->resolved || cached->assumed.given != options.assumptions))
        cached = nullptr;
    if (options.infer) {
        report->inference = cached
            ? cached->inference
            : infer(*report->resolved, report->types, report->assumed, options.rules, options.progress);
        report->shortSymbols = ShortSymbols(
            transformed(report->inference.entries, [](const Inference::Entry& entry) { return &entry.type; }));
        report->notices += report->inference.notices;
        report->types.refine(*report->resolved, report->inference);
    }
    options.progress.checkpoint();
    report->roles = findRoles(*report->resolved, report->types, options.guessRoles);
    if (options.profile.events) {
        report->profile = applyProfile(*report->resolved, report->inference, options.profile, options.progress);
        if (!options.profile.events->cutOff.isEmpty())
            report->notices.append(options.profile.events->cutOff);
    }
    report->providers = findProviders(*report->resolved, report->types, report->profile.get(), report->roles);
    if (options.check) {
        report->findings = cached
            ? cached->findings
            : runChecks(*report->resolved, report->types, report->inference, report->assumed, options.progress);
        report->unjudged = unjudgedText(report->model());
    }
    return report;
}

} // namespace scopelens
