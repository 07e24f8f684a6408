#pragma once

#include "model/inference/fact.h"

#include <map>
#include <set>

namespace scopelens::inference {

/// The sizes that have no formula in the inputs' names. Each is a variable, so that it is still known to equal itself.
class Sizes {
public:
    enum class Origin : std::uint8_t {
        Input,   ///< A dimension of an input that has no name.
        Varying, ///< It differs between branches or iterations.
        Lost,    ///< It depends on data, or no rule gives it.
    };

    /// Lasts while a graph is walked that need not run. What its nodes require says nothing of older variables.
    class Region {
    public:
        explicit Region(Sizes& sizes);
        ~Region();
        Region(const Region&) = delete;
        Region& operator=(const Region&) = delete;

    private:
        Sizes& m_sizes;
        Formula::Variable m_outerStart;
    };

    /// `label` is the file's name for it, where it has a real one.
    Formula add(Origin origin, std::string label = {});
    /// The variable that add() would make next.
    Formula::Variable next() const { return static_cast<Formula::Variable>(m_variables.size()); }
    bool involves(const Formula& formula, Origin origin) const;
    /// Whether the shapes of the inputs fix it.
    bool followsFromInputs(const Formula& formula) const;

    /// Gives a variable to each unknown dimension of a tensor.
    void complete(Fact& fact);
    /// Absent where two numbers do not fit.
    std::optional<Formula> broadcast(const Formula& left, const Formula& right);
    /// Notes that every run that succeeds has them equal, and gives the better known. Absent where none can.
    /// `sources` are those of the two. A declaration teaches nothing about the values before it.
    std::optional<Formula> equate(const Formula& left, const Formula& right, Sources sources);
    /// What holds for a value that is the one or the other.
    Fact either(const Fact& left, const Fact& right);
    /// Counts the calls whose effect or result cannot be repeated.
    std::size_t uses() const { return m_uses; }

    /// As people read it, with all that equate() has learnt.
    Dimension dimensionOf(const Formula& formula) const;
    /// Whether that holds only for ordinary sizes.
    bool isLearntUnderProviso(const Formula& formula) const;

private:
    struct Entry {
        Origin origin = Origin::Lost;
        std::string label;
        Formula equals;
        Sources provisos; ///< Of `equals`.
        std::set<std::string> broadcastOf;
    };

    std::vector<Entry> m_variables{Entry()};
    std::map<std::set<std::string>, Formula::Variable> m_broadcasts;
    std::vector<Formula::Variable> m_broadcastsInOrder;
    Formula::Variable m_regionStart = 1;
    std::size_t m_uses = 0;
};

} // namespace scopelens::inference
