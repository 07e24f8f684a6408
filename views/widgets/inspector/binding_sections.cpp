#include "views/widgets/inspector/page_maker.h"

#include "model/analysis/names/bindings.h"
#include "model/ir/labels.h"

namespace scopelens {
namespace {

Cell absent()
{
    return muted("–");
}

Cell resultCell(const PageMaker& make, const Node& node, std::size_t slot)
{
    return slot < node.outputs.size() && node.outputs[slot] ? make.link(node.outputs[slot]) : absent();
}

Row bindingRow(const PageMaker& make, NodeId id, ScopeId body, const Binding& binding)
{
    const Model& model = make.model();
    const Node& node = model[id];
    const PageMaker inner = model[body].owner == id ? make : make.inside(id);
    const ValueId input = binding.bodyInput < 0 ? ValueId() : model[body].inputs[binding.bodyInput];

    const bool unmatched = binding.kind == Binding::Kind::Unmatched;
    Row row{{{{{bindingKindName(binding.kind), unmatched ? Cell::Look::Fault : Cell::Look::Muted}}}}};
    // What the Loop itself does with these two matters more than whether its body reads them.
    if (binding.kind == Binding::Kind::Condition || binding.kind == Binding::Kind::Counter) {
        row.lines.front().trailing = {muted(
            binding.kind == Binding::Kind::Condition ? "ends the Loop when false" : "from 0, up to the trip count")};
    } else if (input || binding.bodyOutput >= 0) {
        const std::string_view name = input ? model[input].name : model[body].outputs[binding.bodyOutput].name;
        if (const Placeholder* placeholder = make.report().roles.scopes[body].find(name))
            row.lines.front().trailing = {PageMaker::roleChip(*placeholder)};
    }
    if (binding.nodeInput >= 0 || input) {
        row.lines.push_back(
            {{muted("in"), binding.nodeInput < 0 ? absent() : make.link(make.names().input(id, binding.nodeInput)),
                muted("→"), input ? inner.link(input) : absent()}});
    }
    if (binding.bodyOutput >= 0 || binding.nodeOutput >= 0) {
        row.lines.push_back({{muted("out"),
            binding.bodyOutput < 0 ? absent() : inner.link(make.names().output(body, binding.bodyOutput)), muted("→"),
            binding.nodeOutput < 0 ? absent() : resultCell(make, node, binding.nodeOutput)}});
    }
    if (const Inference::Verdict* verdict = input ? make.report().inference.verdictOf(id, make.calls()) : nullptr) {
        if (const auto carried = std::ranges::find(verdict->carried, input, &Inference::Carried::input);
            carried != verdict->carried.end())
            std::ranges::move(carriedLines(make, *carried), std::back_inserter(row.lines));
    }
    return row;
}

Section branches(const PageMaker& make, const Node& node, ScopeId thenBranch, ScopeId elseBranch)
{
    const Model& model = make.model();
    const std::size_t count =
        std::max({node.outputs.size(), model[thenBranch].outputs.size(), model[elseBranch].outputs.size()});
    return {"Branches: then, else", count, [=, &node](std::size_t slot) {
                Line names{.flow = Line::Flow::Columns};
                Line types{.flow = Line::Flow::Columns};
                for (const ScopeId branch : {thenBranch, elseBranch}) {
                    const bool there = slot < make.model()[branch].outputs.size();
                    const ReadId read = there ? make.names().output(branch, slot) : ReadId();
                    names.cells.push_back(there ? make.link(read) : Cell{"unmatched", Cell::Look::Fault});
                    types.cells.push_back(make.typeCell(there ? make.names()[read].value : ValueId()));
                }
                const Cell result =
                    slot < node.outputs.size() ? resultCell(make, node, slot) : Cell{"unmatched", Cell::Look::Fault};
                return Row{{names, types, {{muted("→"), result}}}};
            }};
}

ScopeId graphOf(const Node& node, std::string_view attributeName)
{
    const Attribute* attribute = node.attribute(attributeName);
    const ScopeId* graph = attribute ? attribute->first<ScopeId>() : nullptr;
    return graph ? *graph : ScopeId();
}

} // namespace

Sections bindingSections(const PageMaker& make, NodeId id)
{
    const Model& model = make.model();
    const Node& node = model[id];
    const ScopeId thenBranch = graphOf(node, "then_branch");
    const ScopeId elseBranch = graphOf(node, "else_branch");
    const bool sideBySide = node.is("If") && thenBranch && elseBranch;

    Sections page;
    if (sideBySide)
        page.push_back(branches(make, node, thenBranch, elseBranch));
    for (const ScopeId body : boundScopes(model, id)) {
        std::vector<Binding> bindings = bindingsOf(make.resolved(), id, body);
        if (sideBySide)
            std::erase_if(bindings, [](const Binding& binding) { return binding.bodyInput < 0; });
        // A call's inputs and outputs name their parameters, so only those that have none are left to tell.
        if (model[body].owner != id)
            std::erase_if(bindings, [](const Binding& binding) { return binding.kind != Binding::Kind::Unmatched; });
        const QString title = model[body].owner == id ? "Bindings of " + scopeTitle(model, body) : "Bindings";
        page.push_back(sectionOf(
            title, std::move(bindings), [=](const Binding& binding) { return bindingRow(make, id, body, binding); }));
    }
    return page;
}

} // namespace scopelens
