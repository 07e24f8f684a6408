#include "model/ir/id_map.h"

#include "model/ir/model.h"

namespace scopelens {
namespace {

template <class Ids> auto tableOf(const Ids& ids, const IdMap* through = nullptr)
{
    using IdType = std::ranges::range_value_t<Ids>;
    Table<IdType, IdType> table;
    for (const IdType id : ids)
        table.add(through ? (*through)[id] : id);
    return table;
}

} // namespace

IdMap IdMap::identity(const Model& model)
{
    return {tableOf(model.scopes.ids()), tableOf(model.nodes.ids()), tableOf(model.values.ids())};
}

IdMap IdMap::then(const IdMap& next) const
{
    return {tableOf(scopes, &next), tableOf(nodes, &next), tableOf(values, &next)};
}

} // namespace scopelens
