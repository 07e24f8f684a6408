#pragma once

#include "model/checks/codes.h"

#include <QStringList>

#include "model/ir/type.h"
#include <set>
#include <string_view>
#include <vector>

namespace scopelens {

struct NodeMention {
    QString name;   ///< Empty for a node without a name.
    QString opType; ///< Begins with the operator; where it ends, a squeezed message does not tell.
};

/// What a tool's message says, as far as its form is known. The names are squeezed.
struct ErrorMessage {
    std::vector<const Code*> codes;             ///< The findings that can cause it; empty where its kind is not known.
    QString value;                              ///< The value, domain or function that it complains of.
    bool valueIsSuffix = false;                 ///< The name is only the end of `value`.
    std::vector<NodeMention> nodes;             ///< The culprit first, then the nodes around it.
    QString text;                               ///< Not squeezed, and without the decoration.
    std::vector<std::vector<Dimension>> shapes; ///< Those that it states.
    std::set<ElementType> types;
    bool isWarning = false;
};

/// Takes the text as people paste it, with a traceback, time stamps, colour escapes and wrapped lines. Of a log
/// with several messages, each becomes one entry, errors before warnings and otherwise in their order, since the first
/// is the cause.
std::vector<ErrorMessage> parseErrorMessages(std::string_view pasted);

enum class Symptom : std::uint8_t { WhileRunning, NoKernel, NoOperator, IrVersion, IrVersionTooNew, OpsetTooNew };
/// Tools tell these only in words.
bool tellsOf(const QString& message, Symptom symptom);

} // namespace scopelens
