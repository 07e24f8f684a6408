#pragma once

#include "tests/support/random_model.h"

#include <random>

namespace scopelens::test {

/// A valid random model, and the ways to break it. Each returns the findings that must follow, as "code:name".
class Victim {
public:
    explicit Victim(unsigned seed);

    const ModelSpec& spec() const { return m_spec; }
    const std::shared_ptr<const ResolvedModel>& valid() const { return m_valid; }

    QStringList drop();
    QStringList rename();
    QStringList reorder();
    QStringList shadow();
    /// The finding is about the second operand, whichever of the two changed.
    QStringList retype();

private:
    ValueId pick(const std::function<bool(ValueId)>& suits);
    GraphSpec& graphOf(ValueId value);
    qsizetype readsByNodes(ValueId value) const;
    QString finding(const std::string& code, ValueId value) const;
    QStringList lost(ValueId id) const;

    std::mt19937 m_random;
    ModelSpec m_spec;
    std::shared_ptr<const ResolvedModel> m_valid;
    const Model& m_model = m_valid->model;
    const Names& m_names = m_valid->names;
    std::vector<GraphSpec*> m_graphs;
};

} // namespace scopelens::test
