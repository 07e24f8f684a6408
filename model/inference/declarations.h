#pragma once

#include "model/analysis/types/assumptions.h"
#include "model/analysis/types/types.h"
#include "model/inference/sizes.h"
#include "model/ir/model.h"

namespace scopelens::inference {

/// Turns what the file declares, and what the user assumes, into facts.
class Declarations {
public:
    /// Lasts while a graph is walked that its operator feeds itself. A name there need not mean what it does outside:
    /// the batch of a beam search's decoder has a row for each beam.
    class OwnNames {
    public:
        explicit OwnNames(Declarations& declarations)
            : m_names(declarations.m_names), m_outer(std::exchange(m_names, {}))
        {}
        ~OwnNames() { m_names = std::move(m_outer); }
        OwnNames(const OwnNames&) = delete;
        OwnNames& operator=(const OwnNames&) = delete;

    private:
        std::map<std::string, Formula, std::less<>>& m_names;
        std::map<std::string, Formula, std::less<>> m_outer;
    };

    /// Each dimension that has one of the `unrelated` names gets a size of its own.
    Declarations(const Model& model, const Types& declared, const AssumedInputs& assumed,
        const std::set<std::string>& unrelated, Sizes& sizes);

    const Type& operator[](ValueId value) const { return m_declared[value].type; }
    /// Of the main graph.
    Fact input(ValueId value);
    /// Fills in from the declaration what the fact lacks, and says whether that was anything. A runtime holds a value
    /// to its declared element type but not to its shape, so a shape that gains anything gets the `proviso`.
    bool fill(ValueId value, Fact& fact, Sources proviso = Source::Declaration);
    /// Whether the declaration has another rank, or another number on some axis.
    bool shapeDiffers(ValueId value, const Fact& fact) const;

private:
    Formula meaningOf(const Dimension& dimension);
    Formula parsed(std::string_view text) const;

    const Model& m_model;
    const Types& m_declared;
    const AssumedInputs& m_assumed;
    Sizes& m_sizes;
    std::map<std::string, Formula, std::less<>> m_names;
};

/// The names that tie a dimension of the inputs to another one, or to those of other items in a sequence.
std::set<std::string> sharedDimensionNames(const Model& model, const AssumedInputs& assumed);

} // namespace scopelens::inference
