#include "views/widgets/inspector/page_maker.h"

#include "model/analysis/address/address.h"
#include "model/analysis/names/weights.h"
#include "model/analysis/tracing/trace.h"
#include "model/ir/labels.h"
#include "model/support/plain_text.h"

#include <set>

namespace scopelens {
namespace {

std::vector<Row> facts(const PageMaker& make, ValueId id, bool inherited)
{
    const Model& model = make.model();
    const Value& value = model[id];
    const ValueType type = make.report().types.at(id, make.calls());
    std::vector<Row> rows{make.editable(factRow("Type", {type.type.known() ? typeName(type.type) : "not known"}),
        value.kind == ValueKind::Input ? UserEdit::Kind::SetShape : UserEdit::Kind::SetType, id)};
    if (type.type.known()) {
        const QString origin = typeOriginName(type.origin);
        rows.push_back(factRow("Type is", {inherited ? "inherited from " + scopeTitle(model, value.scope) : origin}));
    }
    if (make.report().inference.at(id, make.calls()).certainty == Certainty::OrdinarySizes)
        rows.push_back(factRow("Shape is right", {ordinarySizesText}));
    if (value.declared.known() && value.declared != type.type)
        rows.push_back(factRow("Declared as", {typeName(value.declared)}));
    if (const std::string known = make.report().inference.at(id, make.calls()).value.text();
        !known.empty() && !value.tensor)
        rows.push_back(factRow("Value", {plainText(known)}));
    if (value.node)
        rows.push_back({{{{muted("Made by")}, {make.link(value.node, nodeText(model, value.node))}}}});
    rows.push_back({{{{muted("Defined in")}, {make.link(value.scope)}}}});
    for (const ReadId weight : weightsBehind(make.resolved(), id))
        rows.push_back({{{{muted("Made of")}, {make.link(weight)}}}});
    if (const ValueId hidden = make.names().hiddenBy(id))
        rows.push_back(factRow("Hides", make.link(hidden, definitionText(model, hidden).plain())));
    if (value.tensor) {
        const TensorRef& tensor = model[value.tensor];
        const auto bytes = byteSize(tensor.type);
        const Row row{{{{muted(bytes ? counted(*bytes, "byte") : "Tensor")},
            {make.tensorLink(value.tensor, plainText(value.name))}}}};
        rows.push_back(make.editable(row, UserEdit::Kind::SetValue, id));
        if (tensor.external)
            rows.push_back(factRow("Stored in", {plainText(tensor.external->location)}));
    }
    return rows;
}

Section steps(const PageMaker& make, ValueId id)
{
    const Model& model = make.model();
    std::vector<Step> steps = stepsFrom(make.resolved(), id);
    // Inside one call, a parameter has just that call's argument.
    if (!make.calls().empty() && model[id].kind == ValueKind::Input
        && model[model[id].scope].kind == ScopeKind::Function)
        std::erase_if(
            steps, [&](const Step& step) { return step.read && make.names()[step.read].node != make.calls().back(); });
    const NodeId producer = model[id].node;
    const PageMaker there = producer && model[producer].callee ? make.inside(producer) : make;
    return sectionOf("Comes from", std::move(steps), [there](const Step& step) {
        Row row = remarkRow(step.text);
        if (step.read)
            std::ranges::copy(there.typedRow({}, there.link(step.read), there.names()[step.read].value).lines,
                std::inserter(row.lines, row.lines.begin()));
        return row;
    });
}

Section roles(const PageMaker& make, ValueId id)
{
    const Model& model = make.model();
    const Value& value = model[id];
    std::set<ScopeId> scopes{value.scope};
    for (const ReadId read : make.names().readsOf(id)) {
        for (ScopeId scope = make.names()[read].scope; scope && scopes.insert(scope).second;)
            scope = model[scope].parent;
    }
    std::vector<const FunctionRoles*> functions;
    const auto add = [&](const FunctionRoles& function) {
        if (const Placeholder* placeholder = function.find(value.name); placeholder && placeholder->value == id)
            functions.push_back(&function);
    };
    for (const ScopeId scope : scopes)
        add(make.report().roles.scopes[scope]);
    std::ranges::for_each(make.report().roles.partitions, add);

    return sectionOf("Roles", std::move(functions), [make, &value](const FunctionRoles* function) {
        const Placeholder& placeholder = *function->find(value.name);
        const Address place = ClusterKey{function->scope, {}, function->group}.address();
        Row row{{{{make.link(place.element)}, {PageMaker::roleChip(placeholder)}},
            paragraph(placeholder.reason, Cell::Look::Muted)}};
        if (const Placeholder* pair = function->find(placeholder.pair); pair && pair->value && pair != &placeholder)
            row.lines.push_back({{muted("pairs with"), make.link(pair->value)}});
        return row;
    });
}

Section reads(const PageMaker& make, ValueId id)
{
    std::vector<ReadId> all = readsByScope(make.resolved(), id);
    const std::size_t count = all.size();
    return {"Reads", count, [make, all = std::move(all)](std::size_t index) {
                const Read& read = make.names()[all[index]];
                const auto siblings = std::ranges::equal_range(
                    all, read.scope, {}, [&](ReadId other) { return make.names()[other].scope; });
                Row row = make.readerRow(all[index]);
                if (siblings.front() == all[index])
                    row.lines.insert(row.lines.begin(),
                        {{{briefScopeLabel(make.model(), read.scope), Cell::Look::Strong}},
                            {muted(read.captured() ? counted(read.levels, "level") : QString())}});
                return row;
            }};
}

/// From the definition down through each border to the reader.
Section path(const PageMaker& make, const Read& read)
{
    const Model& model = make.model();
    std::vector<Row> rows;
    const auto add = [&](const char* step, Cell cell) { rows.push_back({{{{muted(step), std::move(cell)}}}}); };
    add("read by",
        read.node ? make.link(read.node, nodeText(model, read.node))
                  : make.link(read.scope, "output " + QString::number(read.slot)));
    if (read.value) {
        for (ScopeId scope = read.scope; scope && scope != model[read.value].scope; scope = model[scope].parent)
            add("enters", make.link(scope, clusterTitle(make.resolved(), {scope})));
        add("defined as", make.link(read.value));
    }
    std::ranges::reverse(rows);
    return sectionOf("Path", std::move(rows)).uncounted();
}

} // namespace

Sections valuePage(const PageMaker& make, ValueId id)
{
    const Value& value = make.model()[id];
    const char* kind = value.node ? "value" : value.kind == ValueKind::Input ? "input" : "initializer";
    return {headSection(plainText(value.name), kind, facts(make, id, false), value.doc),
        make.findings([id](const Place& place) { return place.element == Element(id); }), steps(make, id),
        reads(make, id), roles(make, id)};
}

Sections readPage(const PageMaker& make, ReadId id)
{
    const Read& read = make.names()[id];
    const char* kind = read.captured() ? "captured" : read.unresolved() ? "unresolved" : "read";
    Sections page{headSection(nameOf(make.resolved(), id), kind,
                      read.value ? facts(make, read.value, read.captured()) : std::vector<Row>()),
        make.findings([id](const Place& place) { return place.element == Element(id); }), path(make, read)};
    if (read.value)
        page.insert(page.end(), {steps(make, read.value), reads(make, read.value), roles(make, read.value)});
    return page;
}

} // namespace scopelens
