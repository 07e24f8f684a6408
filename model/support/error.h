#pragma once

#include "model/support/plain_text.h"

#include <stdexcept>

namespace scopelens {

/// Every failure that the user is told of. It says what is wrong, and a front end may add how to go on, by its code.
class Error : public std::runtime_error {
public:
    enum class Code : std::uint8_t {
        Usage,
        Unreadable,
        UnreadableMember, ///< The rest of the archive can be read.
        SeveralModels,    ///< `choices` are the archive's models.
        Unwritable,
        Assumption, ///< `choices` is the name that it is about.
        Profile,
        UnknownName,
        UnknownScope,
        SeveralScopes, ///< `choices` are their ids.
        NoCopy,
        NoRuntime,
        HelperCrashed, ///< With the next, `cause` completes "The helper …".
        HelperFailed,
        Unexpected,
    };

    Error(Code kind, Text why, QString path = {}, QStringList options = {})
        : runtime_error(sentence(path, why).plain().toStdString()), code(kind), cause(std::move(why)),
          file(std::move(path)), choices(std::move(options))
    {}

    Text text() const { return sentence(file, cause); }
    /// Code that only sees bytes leaves it to its caller to name the file.
    Error about(const QString& path) const { return {code, cause, file.isEmpty() ? path : file, choices}; }

    Code code;
    Text cause;
    QString file;
    QStringList choices;

private:
    static Text sentence(const QString& path, const Text& why)
    {
        return path.isEmpty() ? why : plainText(path.toStdString()) + ": " + why;
    }
};

inline Error unreadable(const std::string& cause)
{
    return {Error::Code::Unreadable, QString::fromStdString(cause)};
}

inline Error unwritable(const Text& cause)
{
    return {Error::Code::Unwritable, cause};
}

} // namespace scopelens
