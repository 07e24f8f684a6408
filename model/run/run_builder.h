#pragma once

#include "model/run/run.h"
#include "model/support/helper_frames.h"

namespace scopelens {

/// Fills a run from the helper's events in bounded memory. It keeps the beginning and the end, the stretch in which a
/// NaN, an Inf or an error above the tolerance first shows, and the focus.
class RunBuilder {
public:
    RunBuilder(Run& run, RunFocus focus, std::uint64_t headBytes, double tolerance);

    void add(protocol::RunEventsT events);
    void finish();

    /// Where an instance is, or was last.
    FrameId currentFrame(InstanceId instance);
    /// The first node that has not shown its results; the instance is none where nothing ran.
    std::pair<InstanceId, NodeId> nextNode() const;

private:
    struct Cursor {
        std::uint64_t parentEntry = 0; ///< Which entry of the parent the ordinal counts within.
        std::uint32_t ordinal = 0;
        FrameId frame; ///< None until something of this entry is kept.
        FrameId first;
        bool inFocus = true;
        std::size_t depth = 0;
    };

    void restart();
    void replay(protocol::RunEventsT& events, bool keepsAll);
    void enter(InstanceId instance);
    std::uint32_t typeIndex(Type::Kind kind, ElementType element, std::span<const std::int64_t> dims);
    bool bringsNews(const protocol::RunEventsT& events);

    Run& m_run;
    RunFocus m_focus;
    std::uint64_t m_headBytes;
    double m_tolerance;
    std::uint64_t m_keptBytes = 0;
    std::deque<protocol::RunEventsT> m_tail;
    std::uint64_t m_tailBytes = 0;
    Table<InstanceId, Cursor> m_cursors;
    std::map<std::vector<std::int64_t>, std::uint32_t> m_typeIndices;
    std::vector<std::int64_t> m_typeKey;
    std::set<std::pair<int, bool>> m_nonfinite; ///< The probes that have seen one of those.
    int m_newsKept = 0;
    int m_lastEvent = INT32_MIN;
};

} // namespace scopelens
