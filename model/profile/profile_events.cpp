#include "model/profile/profile_events.h"

#include "model/ir/operators.h"
#include "model/onnx/limits.h"

#include <algorithm>
#include <span>
#include <unordered_set>

namespace scopelens {
namespace {

using ProfileEvent = ProfileEvents::Event;

ElementType elementCalled(const QByteArray& name)
{
    const QByteArray own = name == "float" ? "float32"
        : name == "double"                 ? "float64"
                                           : name.toLower().replace("ml", "");
    for (int number = 1; number <= static_cast<int>(newestElement); ++number) {
        if (elementName(static_cast<ElementType>(number)) == own.toStdString())
            return static_cast<ElementType>(number);
    }
    return ElementType::Undefined;
}

std::vector<Type> typesInSide(const std::string& shapes, qsizetype side)
{
    std::vector<Type> types;
    for (const QByteArray& word : QByteArray::fromStdString(shapes).split('|').value(side).split(' ')) {
        const qsizetype bracket = word.indexOf('[');
        if (bracket < 0)
            continue;
        std::vector<Dimension> shape;
        for (const QByteArray& size : word.mid(bracket + 1, word.size() - bracket - 2).split(',')) {
            if (!size.isEmpty())
                shape.push_back({size.toLongLong()});
        }
        types.push_back({Type::Kind::Tensor, elementCalled(word.left(bracket)), std::move(shape)});
    }
    return types;
}

/// The runtime writes an event when it ends, which also orders those that end in one microsecond. A trace viewer
/// saves them by their starts.
void sortAsTheyEnd(std::vector<ProfileEvent>& events)
{
    // A start and a duration are each rounded down.
    constexpr Microseconds rounding = 2;
    if (!std::ranges::is_sorted(events, {}, &ProfileEvent::thread))
        std::ranges::stable_sort(events, {}, &ProfileEvent::thread);
    const auto endsEarlier = [](const ProfileEvent& first, const ProfileEvent& next) {
        return first.thread == next.thread && next.end() + rounding < first.end();
    };
    if (std::ranges::adjacent_find(events, endsEarlier) != events.end())
        std::ranges::stable_sort(
            events, {}, [](const ProfileEvent& event) { return std::tuple(event.thread, event.end(), -event.start); });
}

/// Puts an event for each pass among the nodes from `nodes.front()` on. `nodes` are where their events, with what they
/// hold, begin. A pass ends where a node comes again.
void addPasses(std::vector<ProfileEvent>& events, std::span<const std::size_t> nodes, bool areRuns)
{
    const std::size_t offset = nodes.front();
    const std::vector<ProfileEvent> tail(events.begin() + static_cast<std::ptrdiff_t>(offset), events.end());
    events.resize(offset);
    ProfileEvent pass{.kind = ProfileEvent::Kind::Graph};
    std::unordered_set<KernelId> seen;
    const auto endPass = [&] {
        pass.duration = events.back().end() - pass.start;
        pass.thread = events.back().thread;
        events.push_back(pass);
        if (areRuns)
            events.emplace_back(pass).kind = ProfileEvent::Kind::Run;
        seen.clear();
    };
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        const std::size_t end = index + 1 < nodes.size() ? nodes[index + 1] - offset : tail.size();
        const ProfileEvent& node = tail[end - 1];
        if (seen.contains(node.kernel))
            endPass();
        pass.start = seen.empty() ? node.start : pass.start;
        seen.insert(node.kernel);
        std::ranges::copy(std::span(tail).first(end).subspan(nodes[index] - offset), std::back_inserter(events));
    }
    endPass();
}

/// People filter a profile down to its nodes. The times still tell which of them ran inside which.
std::vector<ProfileEvent> withPasses(const ProfileEvents& profile)
{
    std::vector<ProfileEvent> events;
    std::vector<std::size_t> loose;
    const auto endThread = [&] {
        // Any other thread only helps the first with its nodes.
        if (!loose.empty() && events.back().thread == profile.events.front().thread)
            addPasses(events, loose, true);
        loose.clear();
    };
    for (const ProfileEvent& event : profile.events) {
        if (!events.empty() && events.back().thread != event.thread)
            endThread();
        // A profile does not give domains.
        const std::string& op = profile.kernels[event.kernel].op;
        const bool isOwner =
            operatorInfo({}, op).has(Trait::HasBodies) || operatorInfo(microsoftDomain, op).has(Trait::HasBodies);
        std::size_t first = loose.size();
        for (std::size_t end = events.size(); first > 0 && events[end - 1].start >= event.start && isOwner;)
            end = loose[--first];
        const std::size_t begin = first < loose.size() ? loose[first] : events.size();
        if (first < loose.size())
            addPasses(events, std::span(loose).subspan(first), false);
        else if (op == "If")
            events.push_back({.start = event.start, .thread = event.thread, .kind = ProfileEvent::Kind::Graph});
        loose.resize(first);
        loose.push_back(begin);
        events.push_back(event);
    }
    endThread();
    return events;
}

} // namespace

std::vector<const ProfileEvent*> ProfileEvents::childrenOf(const Event* parent) const
{
    const Event* end = parent ? parent : events.data() + events.size();
    const Event* first = parent ? parent - parent->inner : events.data();
    std::vector<const Event*> children;
    for (; end != first; end -= 1 + children.back()->inner)
        children.push_back(end - 1);
    std::ranges::reverse(children);
    return children;
}

std::vector<Type> ProfileEvents::inputTypes(ShapesId id) const
{
    return typesInSide(shapes[id.index()], 0);
}

std::vector<Type> ProfileEvents::outputTypes(ShapesId id) const
{
    return typesInSide(shapes[id.index()], 1);
}

void nestEvents(ProfileEvents& profile)
{
    using Kind = ProfileEvent::Kind;
    sortAsTheyEnd(profile.events);
    if (profile.cutOff.isEmpty()
        && std::ranges::count(profile.events, Kind::Node, &ProfileEvent::kind) == std::ssize(profile.events))
        profile.events = withPasses(profile);
    struct Loose {
        const ProfileEvent* event = nullptr;
        int height = 0;
    };
    std::vector<Loose> loose;
    for (ProfileEvent& event : profile.events) {
        const Kind held = event.kind == Kind::Graph ? Kind::Node : Kind::Graph;
        int height = 0;
        for (; !loose.empty(); loose.pop_back()) {
            const ProfileEvent& last = *loose.back().event;
            if (last.thread != event.thread || last.kind != held || last.start < event.start)
                break;
            event.inner += 1 + last.inner;
            height = std::max(height, loose.back().height + 1);
        }
        if (height > 2 * (limits::scopeDepth + 1))
            throw Error(Error::Code::Profile,
                QStringLiteral("Its events nest deeper than the limit of %1 graphs.").arg(limits::scopeDepth),
                profile.path);
        loose.push_back({&event, height});
        profile.runs += event.kind == Kind::Run ? 1 : 0;
    }
}

} // namespace scopelens
