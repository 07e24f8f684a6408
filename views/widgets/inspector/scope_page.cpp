#include "views/widgets/inspector/page_maker.h"

#include "model/analysis/address/address.h"
#include "model/analysis/names/training.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

namespace scopelens {
namespace {

QString kindText(ScopeKind kind)
{
    switch (kind) {
    case ScopeKind::Function:
        return "function";
    case ScopeKind::TrainingInitialization:
    case ScopeKind::TrainingAlgorithm:
        return "training graph";
    default:
        return "scope";
    }
}

Section calls(const PageMaker& make, const Function& function)
{
    return sectionOf("Calls", function.calls, [make](NodeId call) {
        const Address place = addressNear(make.resolved(), call, make.calls());
        const ClusterKey opened = *clusterOfCall(make.resolved(), call, place.calls);
        const PageMaker there = make.at(opened.calls);
        return Row{{{{make.link(call)}, {there.link(opened.scope, "Open here")}},
            {{muted(briefScopeLabel(make.model(), make.model()[call].scope))}}}};
    });
}

Section attributes(const PageMaker& make, FunctionId id)
{
    return {"Attributes", make.model()[id].attributes.size(), [make, id](std::size_t index) {
                const std::string& name = make.model()[id].attributes[index].name;
                return appliedAttributeRow(make, plainText(name), id, name);
            }};
}

Section training(const PageMaker& make, ScopeId scope)
{
    const auto isHere = [scope](const TrainingBinding& binding) { return binding.graph == scope; };
    return sectionOf("Training bindings", filtered(trainingBindings(make.resolved()), isHere),
        [make](const TrainingBinding& binding) {
            const auto fault = [](const std::string& name) { return Cell{plainText(name), Cell::Look::Fault}; };
            return Row{{{{binding.source ? make.link(binding.source) : fault(binding.output), muted("→"),
                             binding.initializer ? make.link(binding.initializer) : fault(binding.key)},
                {muted(binding.update ? "updates" : "initializes")}}}};
        });
}

Section initializers(const PageMaker& make, const Scope& scope)
{
    return sectionOf("Initializers", scope.initializers, [make](ValueId value) {
        return make.typedRow({}, make.link(value), value);
    }).foldedAtFirst();
}

} // namespace

Sections scopePage(const PageMaker& make, ScopeId id)
{
    const Model& model = make.model();
    const Scope& scope = model[id];
    const ClusterKey cluster{id, make.calls()};
    const bool isFunction = scope.kind == ScopeKind::Function;

    std::vector<Row> facts{make.clusterRow(cluster, scope.nodes.size())};
    extend(facts, profileRows(make, cluster));
    if (scope.owner)
        facts.push_back(factRow("Body of", make.link(scope.owner)));
    if (isFunction)
        facts.push_back(factRow("Identity", {functionLabel(model, scope.function)}));
    if (isFunction && !make.calls().empty())
        facts.push_back(factRow("At the call", make.link(make.calls().back())));
    facts.push_back(factRow("Id", {plainText(clusterPath(make.resolved(), cluster))}));
    if (!scope.name.empty() && !isFunction)
        facts.push_back(factRow("Graph name", {plainText(scope.name)}));
    extend(facts, make.traffic(make.report().roles.scopes[id]));

    const QString title = isFunction ? plainText(model[scope.function].name) : scopeTitle(model, id);
    Sections page = joined({{headSection(title, kindText(scope.kind), std::move(facts), scope.doc),
                                make.findings([id](const Place& place) { return place.element == Element(id); })},
        make.placeholders(id), {make.captures({id})}});
    if (isFunction) {
        page.push_back(attributes(make, scope.function));
        page.push_back(calls(make, model[scope.function]));
    }
    page.insert(page.end(),
        {training(make, id), initializers(make, scope), make.nodes(scope.nodes), PageMaker::metadata(scope.metadata)});
    return page;
}

} // namespace scopelens
