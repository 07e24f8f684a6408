#pragma once

#include "model/analysis/names/element.h"

#include <QString>

// What decides an If or a Loop, in words. It needs no inference, so geometry can depend on it.
namespace scopelens {

struct ResolvedModel;

struct Phrase {
    struct Piece {
        QString text;
        Element element; ///< The read or the definition that it names, if any.
    };

    std::vector<Piece> pieces;

    QString text() const;
};

struct PhraseStyle {
    qsizetype longest = 160; ///< In characters. The deepest parts give way to their names, and then to "…".
    bool briefNames = false;
};

/// Whether it is an If or a Loop.
bool hasCondition(const ResolvedModel& resolved, NodeId node);
/// Such as "sr == 16000" for an If, and "while i < n and not done" for a Loop. Empty for any other node.
Phrase conditionOf(const ResolvedModel& resolved, NodeId owner, const PhraseStyle& style = {});
/// What must hold for a Loop to run at all; empty where that is nothing, or is part of its condition.
Phrase startConditionOf(const ResolvedModel& resolved, NodeId loop, const PhraseStyle& style = {});

} // namespace scopelens
