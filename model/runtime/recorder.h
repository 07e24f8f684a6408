#pragma once

#include "model/runtime/ort_api.h"
#include "model/runtime/reference.h"
#include "model/support/helper_loop.h"

#include <chrono>
#include <set>

namespace scopelens {

/// Turns what the probes see into events, and sends them on while the model runs, so that they outlive the helper.
class Recorder {
public:
    /// The request and the reference outlive it.
    Recorder(ort::Api api, SendFrame send, const protocol::RunRequestT& request, Reference& reference);

    void restart(int attempt, const std::string& version);
    void enter(int scope);
    void record(int probe, const ort::Value* tensor);
    void flush();

    /// From now on the probes neither report nor change anything.
    void lookAway() { m_looksAway = true; }
    /// Keeps a leader's output, and gives the error of a follower's.
    double measureOutput(std::size_t slot, const ort::Value* tensor);

private:
    struct Position {
        std::uint64_t entries = 0;
        std::uint64_t parentEntry = 0;
        Reference::Key key{0};
    };

    LiveTensor look(const ort::Value* tensor) const;

    void appendStrings(const ort::Value* tensor, std::size_t count);
    void add(const protocol::Event& event);

    ort::Api m_api;
    SendFrame m_send;
    std::set<int> m_wanted;
    const protocol::TandemT* m_tandem;
    Reference& m_reference;
    std::vector<Position> m_positions; ///< By scope, in a tandem.
    bool m_looksAway = false;
    protocol::RunEventsT m_pending;
    std::chrono::steady_clock::time_point m_flushed;
    std::uint64_t m_largeBytes = 0;
};

} // namespace scopelens
