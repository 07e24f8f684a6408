#pragma once

#include "model/rewrite/graph_editor.h"

namespace scopelens {

/// Dead code elimination by reference counts. It drops what an edit has left without a reader, and nothing that had
/// none before.
class Pruner {
public:
    explicit Pruner(GraphEditor& editor) : m_editor(editor) {}

    /// The value has a new reader.
    void retain(ValueId value) { ++readersOf(value); }
    /// The read is gone, or reads something else now.
    void release(ReadId read) { m_waiting.push_back(read); }
    /// With its reads.
    void remove(NodeId node);
    /// Follows all of that through. The model's inputs stay, unless `dropsInputs`.
    void finish(bool dropsInputs);

private:
    std::ptrdiff_t& readersOf(ValueId value);
    void releaseWithin(ScopeId scope);
    void drop(ValueId value, bool dropsInputs);
    void dropResultOfBodies(ValueId value);

    GraphEditor& m_editor;
    const Model& m_model = m_editor.model;
    const Names& m_names = m_editor.names;
    std::vector<ReadId> m_waiting;
    std::set<ReadId> m_released;
    std::map<ValueId, std::ptrdiff_t> m_readers;
    std::set<NodeId> m_removed;
    std::map<FunctionId, std::size_t> m_removedCalls;
    std::map<NodeId, std::set<int, std::greater<>>> m_nodeSlots; ///< Outputs to erase, the last first.
    std::map<ScopeId, std::set<int, std::greater<>>> m_scopeSlots;
};

} // namespace scopelens
