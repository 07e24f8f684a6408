#include "model/editing/subjects.h"

#include "model/analysis/address/address.h"
#include "model/analysis/address/element_path.h"
#include "model/support/error.h"

namespace scopelens {
namespace {

template <class IdType, class Item>
std::vector<Address> namesakesIn(const Table<IdType, Item>& table, std::string_view name)
{
    std::vector<Address> found;
    for (const IdType id : table.ids()) {
        if (table[id].name == name && !name.empty())
            found.push_back({id});
    }
    return found;
}

const Address& theOnly(
    const ResolvedModel& resolved, const std::vector<Address>& found, const std::string& word, const char* noun)
{
    const QString path = QString::fromStdString(resolved.model.path);
    if (found.empty())
        throw Error(Error::Code::UnknownName, Text("No %1 is called %2.").arg(noun, Text::name(word)), path);
    constexpr std::size_t mostListed = 40;
    const auto ids = transformed<QStringList>(found | std::views::take(mostListed),
        [&](const Address& address) { return plainText(elementPath(resolved, address)); });
    if (found.size() > 1)
        throw Error(Error::Code::Usage,
            Text("%1 fits %2. Give one of their ids: %3%4")
                .arg(Text::name(word), counted(found.size(), noun), ids.join(", "),
                    found.size() > mostListed ? ", …" : ""),
            path, ids);
    return found.front();
}

} // namespace

Address findValue(const ResolvedModel& resolved, const std::string& word)
{
    std::vector<Address> found = namesakesIn(resolved.model.values, word);
    if (const auto address = found.empty() ? findElement(resolved, word) : std::nullopt;
        address && valueOf(resolved, address->element))
        found.push_back(addressNear(resolved, valueOf(resolved, address->element), address->calls));
    return theOnly(resolved, found, word, "value");
}

NodeId findNode(const ResolvedModel& resolved, const std::string& word)
{
    std::vector<Address> found = namesakesIn(resolved.model.nodes, word);
    if (const auto address = found.empty() ? findElement(resolved, word) : std::nullopt)
        found.push_back(*address);
    // Many nodes have no name, and are known by their result.
    if (found.empty())
        found = namesakesIn(resolved.model.values, word);
    for (Address& address : found)
        address.element = nodeOf(resolved, address.element);
    std::erase_if(found, [](const Address& address) { return !std::get<NodeId>(address.element); });
    return std::get<NodeId>(theOnly(resolved, found, word, "node").element);
}

ValueId findBorderValue(const ResolvedModel& resolved, const std::string& word)
{
    const Model& model = resolved.model;
    ValueId value = meaningIn(model, Model::main, word);
    value = value ? value : std::get<ValueId>(findValue(resolved, word).element);
    if (model[value].scope != Model::main || !liesOnBorder(model, resolved.names, value))
        throw Error(Error::Code::Usage, Text::name(word) + " is neither an input nor an output of the model.",
            QString::fromStdString(model.path));
    return value;
}

CallPath callsFromMain(const ResolvedModel& resolved, const Address& address)
{
    constexpr std::size_t mostWays = 1000;
    const Model& model = resolved.model;
    std::vector<Address> found;
    std::vector waiting{address};
    for (std::size_t next = 0; next < std::min(waiting.size(), mostWays); ++next) {
        const Address way = waiting[next];
        const FunctionId function =
            model[way.calls.empty() ? scopeOf(resolved, way.element) : model[way.calls.front()].scope].function;
        if (!function) {
            found.push_back(way);
            continue;
        }
        for (const NodeId call : model[function].calls) {
            CallPath& calls = waiting.emplace_back(way).calls;
            calls.insert(calls.begin(), call);
        }
    }
    return found.empty() ? CallPath()
                         : theOnly(resolved, found, nameOf(resolved, address.element).toStdString(), "call").calls;
}

std::string subjectOf(const ResolvedModel& resolved, const Address& address)
{
    const Model& model = resolved.model;
    const auto* node = std::get_if<NodeId>(&address.element);
    const std::string name(node ? model[*node].name : model[std::get<ValueId>(address.element)].name);
    const bool isEnough = address.calls.empty() && plainText(name).toStdString() == name && !name.starts_with('-')
        && (node ? namesakesIn(model.nodes, name) : namesakesIn(model.values, name)).size() == 1;
    return isEnough ? name : elementPath(resolved, address);
}

} // namespace scopelens
