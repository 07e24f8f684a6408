#include "views/diagram/compose/border.h"

#include "model/support/plain_text.h"

#include <algorithm>

namespace scopelens::compose {
namespace {

constexpr std::size_t smallestBundle = 3;

int channelOf(const Context& context, ValueId value)
{
    if (context.folding.foldsCapture(value))
        return constantChannel;
    if (isConstant(context.model, value))
        return weightChannel;
    const FamilyId family = context.sortsBundles ? context.families.ofInput(value) : FamilyId();
    return family ? firstFamilyChannel + static_cast<int>(family.index()) : mixedChannel;
}

} // namespace

std::vector<Port> capturePorts(const Context& context, std::span<const ValueId> values, std::size_t mostLines)
{
    std::map<int, std::size_t> counts;
    for (const ValueId value : values)
        ++counts[channelOf(context, value)];
    const auto hasBundle = [&](int channel) {
        if (channel == weightChannel)
            return (values.size() > mostLines && counts[channel] > 0)
                || (context.sortsBundles && counts[channel] >= smallestBundle);
        return channel == constantChannel || (channel != mixedChannel && counts[channel] >= smallestBundle);
    };
    const auto loose =
        std::ranges::count_if(values, [&](ValueId value) { return !hasBundle(channelOf(context, value)); });

    std::vector<Port> ports;
    std::map<int, Port> bundles;
    for (const ValueId value : values) {
        const int own = channelOf(context, value);
        if (!hasBundle(own) && std::cmp_less_equal(loose, mostLines)) {
            ports.push_back({.captured = true, .values = {value}});
            continue;
        }
        const int channel = hasBundle(own) && context.sortsBundles ? own : mixedChannel;
        const Port empty{.bundle = true, .captured = true, .channel = channel, .lineless = channel == constantChannel};
        bundles.try_emplace(channel, empty).first->second.values.push_back(value);
    }
    for (auto& [channel, bundle] : bundles)
        ports.push_back(std::move(bundle));
    return ports;
}

QString bundleTitle(const Context& context, const Port& port, const char* noun)
{
    if (port.channel >= firstFamilyChannel)
        return context.families.titleOf(FamilyId(port.channel - firstFamilyChannel), port.values.size());
    const auto isWeight = [&](ValueId value) { return isConstant(context.model, value); };
    return counted(port.values.size(), std::ranges::all_of(port.values, isWeight) ? "weight" : noun);
}

} // namespace scopelens::compose
