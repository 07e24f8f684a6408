#include "app/gui/copy/prepared_copy.h"

#include "model/analysis/address/cluster_tree.h"
#include "model/rewrite/extract.h"
#include "model/rewrite/fix.h"
#include "model/rewrite/specialize.h"
#include "model/support/plain_text.h"
#include "views/widgets/file_dialogs.h"

namespace scopelens {
namespace {

PreparedCopy presented(FixedCopy fixed)
{
    const auto isNew = [&](const FixedCopy::Done& done) {
        return !contains(fixed.original->findings, done.code, &Finding::code);
    };
    if (const auto later = std::ranges::count_if(fixed.done, isNew); later > 0)
        fixed.summary.insert(1, "The need for " + grouped(later) + " of them showed only after the others.");
    fixed.summary = {fixed.summary.join(u' ')};
    for (const FixedCopy::Done& done : fixed.done)
        fixed.summary.append(done.text + u'.');
    for (const FixedCopy::Left& left : fixed.left)
        fixed.summary.append("Left: " + left.finding->message.brief() + u' ' + left.why);
    return {{fixed.original, fixed.report, fixed.ids, fixed.summary}, "repaired copy", "fixed", {Model::main}};
}

struct CopyMaker {
    const std::shared_ptr<const ResolvedModel>& resolved;
    const Assumptions& assumptions;
    CopyOptions options;

    std::shared_ptr<const Report> report(const Assumptions& assumed) const
    {
        return makeReport(resolved, {.progress = options.progress, .assumptions = assumed});
    }

    // A repair must hold for all inputs, so it is made without the assumptions.
    PreparedCopy operator()(copying::RepairAll) const
    {
        FixedCopy fixed = fixModel(report({}), {}, options);
        if (fixed.done.empty())
            throw noCopy(resolved->model, fixed.summary.join(u' '));
        return presented(std::move(fixed));
    }

    PreparedCopy operator()(const copying::RepairOne& wanted) const
    {
        const auto original = report({});
        for (const Finding& finding : original->findings) {
            const auto repair = std::ranges::find(finding.repairs, wanted.edit, &Repair::edit);
            if (finding.code == wanted.code && repair != finding.repairs.end())
                return presented(fixFinding(original, finding, *repair, options));
        }
        throw noCopy(resolved->model, "This repair holds only under the assumptions. Clear them to see the others.");
    }

    PreparedCopy operator()(const copying::Extract& wanted) const
    {
        const ClusterKey& cluster = wanted.cluster;
        Part part = cluster.group ? wholeGroup(*resolved, cluster.group, cluster.calls)
                                  : wholeScope(*resolved, cluster.scope, cluster.calls);
        const QString title = clusterTitle(*resolved, cluster);
        Copy copy = extractPart(report(assumptions), std::move(part), options);
        if (cluster.group && resolved->groups[cluster.group].kind == GroupKind::Module)
            copy.summary.front() += " It is the module " + plainText(resolved->groups.modulePath(cluster.group)) + u'.';
        return {std::move(copy), title + ", extracted", asFileName(title), cluster};
    }

    PreparedCopy operator()(copying::Specialize wanted) const
    {
        if (wanted.flatten)
            return {flattenModel(report(assumptions), options), "flat copy", "flat", {Model::main}};
        return {specializeModel(report(assumptions), options), "specialized copy", "specialized", {Model::main}};
    }
};

} // namespace

PreparedCopy prepareCopy(const CopyRequest& request, const std::shared_ptr<const ResolvedModel>& resolved,
    const Assumptions& assumptions, const Progress& progress)
{
    return std::visit(CopyMaker{resolved, assumptions, {Grouping::All, {progress.stop}}}, request);
}

} // namespace scopelens
