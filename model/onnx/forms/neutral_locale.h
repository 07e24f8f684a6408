#pragma once

#include <QtGlobal>

#ifdef Q_OS_UNIX
#include <clocale>
#endif

namespace scopelens {

/// While it lives, C libraries on this thread see a decimal point and UTF-8, whatever the user's locale.
class NeutralLocale {
#ifdef Q_OS_UNIX
public:
    NeutralLocale() : m_locale(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr))
    {
        if (!m_locale)
            m_locale = newlocale(LC_ALL_MASK, "C", nullptr);
        m_previous = uselocale(m_locale);
    }
    ~NeutralLocale()
    {
        uselocale(m_previous);
        freelocale(m_locale);
    }
    Q_DISABLE_COPY_MOVE(NeutralLocale)

private:
    locale_t m_locale;
    locale_t m_previous;
#endif
};

} // namespace scopelens
