#include "model/rewrite/stale_declarations.h"

namespace scopelens {
namespace {

void addFollowers(const Report& report, ValueId value, std::vector<ValueId>& followers)
{
    const Model& model = report.model();
    for (const ReadId id : report.names().readsOf(value)) {
        const Read& read = report.names()[id];
        const NodeId node = read.node ? read.node : model[read.scope].owner;
        if (!node)
            continue;
        std::ranges::copy_if(model[node].outputs, std::back_inserter(followers), &ValueId::operator bool);
        for (const ScopeId body : model[node].bodies)
            extend(followers, model[body].inputs);
    }
}

} // namespace

void dropStaleTypesFrom(Draft& draft, const Report& report, ValueId first, std::unordered_set<ValueId>& seen)
{
    const Model& model = report.model();
    for (std::vector waiting{first}; !waiting.empty();) {
        const ValueId id = takeLast(waiting);
        const auto* retyping = findIn(report.inference.retypings, id);
        if ((id != first && (!retyping || retyping->breaksReader)) || !seen.insert(id).second)
            continue;
        addFollowers(report, id, waiting);

        const Value& value = model[id];
        if (retyping && !typesConflict(value.declared, retyping->type))
            continue;
        Type type;
        if (retyping && liesOnBorder(model, report.names(), id)) {
            type = value.declared.kind == Type::Kind::Tensor ? value.declared : withoutSizes(retyping->type);
            type.element = retyping->type.element;
        }
        draft.declare(value.scope, value.name, type);
    }
}

Type writableType(const Inference::Entry& entry)
{
    return entry.certainty == Certainty::Declared ? withoutSizes(entry.type) : withoutFormulas(entry.type);
}

Type openedBy(const Type& declared, const Type& computed)
{
    Type type = declared;
    if (!type.contents.empty() && !computed.contents.empty())
        type.contents = {openedBy(type.contents.front(), computed.contents.front())};
    if (!type.shape || !computed.shape || type.shape->size() != computed.shape->size()) {
        type.shape = type.shape ? withoutFormulas(computed).shape : std::nullopt;
        return type;
    }
    for (std::size_t axis = 0; Dimension& dimension : *type.shape) {
        const Dimension& actual = (*computed.shape)[axis++];
        if (dimension.size && dimension.size != actual.size)
            dimension = {actual.size};
    }
    return type;
}

std::unordered_set<ValueId> followersOf(const Report& report, std::vector<ValueId> values)
{
    std::unordered_set<ValueId> seen;
    while (!values.empty()) {
        const ValueId value = takeLast(values);
        if (seen.insert(value).second)
            addFollowers(report, value, values);
    }
    return seen;
}

std::vector<Edit> followShapes(const Copy& copy)
{
    const Model& model = copy.report->model();
    std::vector<Edit> edits;
    for (const ValueId old : copy.original->model().values.ids()) {
        const ValueId id = copy.ids[old];
        if (!id || !model[id].declared.shape || (model[id].scope == Model::main && !model[id].node))
            continue;
        const Type& was = copy.original->inference.at(old).type;
        const Inference::Entry& is = copy.report->inference.at(id);
        if (was.shape == is.type.shape || is.certainty == Certainty::Declared)
            continue;
        Type type = model[id].declared;
        const std::optional<std::vector<Dimension>> shape = withoutFormulas(is.type).shape;
        if (!shape) {
            type = model[id].scope == Model::main ? withoutSizes(type) : withoutShape(type);
        } else if (!was.shape || was.shape->size() != shape->size() || type.shape->size() != shape->size()) {
            type.shape = shape;
        } else {
            for (std::size_t axis = 0; axis < shape->size(); ++axis) {
                if ((*was.shape)[axis] != (*is.type.shape)[axis])
                    (*type.shape)[axis] = (*shape)[axis];
            }
        }
        if (type != model[id].declared)
            edits.emplace_back(edit::Declare{model[id].scope, std::string(model[id].name), type});
    }
    return edits;
}

void openShapesFrom(Draft& draft, const Report& report, ValueId first, std::unordered_set<ValueId>& seen)
{
    const bool rankVaries = !report.inference.at(first).type.shape;
    for (std::vector waiting{first}; !waiting.empty();) {
        const ValueId id = takeLast(waiting);
        const Value& value = report.model()[id];
        const Inference::Entry& computed = report.inference.at(id);
        // Where no rule reaches, the declaration is all that is known. The model's outputs need a rank.
        const bool mayLoseRank = rankVaries && !computed.lacksRule && value.scope != Model::main;
        if ((id != first && !computed.type.shape && !mayLoseRank) || !seen.insert(id).second)
            continue;
        const Type opened = openedBy(value.declared,
            computed.certainty == Certainty::Declared && computed.type == value.declared ? computed.type
                                                                                         : writableType(computed));
        if (opened != value.declared)
            draft.declare(value.scope, value.name, opened);
        if (opened != value.declared || !elementCount(computed.type))
            addFollowers(report, id, waiting);
    }
}

} // namespace scopelens
