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

IdMap IdMap::inverse(const Model& copy) const
{
    const auto turned = []<class IdType>(const Table<IdType, IdType>& forth, std::size_t size) {
        Table<IdType, IdType> back(size);
        for (const IdType id : forth.ids()) {
            if (forth[id])
                back[forth[id]] = id;
        }
        return back;
    };
    return {turned(scopes, copy.scopes.size()), turned(nodes, copy.nodes.size()), turned(values, copy.values.size())};
}

} // namespace scopelens
