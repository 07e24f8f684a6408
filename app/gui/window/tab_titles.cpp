#include "app/gui/window/tab_titles.h"

#include <algorithm>

namespace scopelens {

QStringList tabTitles(const QStringList& paths)
{
    constexpr qsizetype longestPart = 40;
    const auto shortened = [](const QString& part) {
        return part.size() <= longestPart ? part : part.left(longestPart / 2) + u'…' + part.right(longestPart / 2 - 1);
    };
    QStringList titles;
    for (const QString& path : paths) {
        const auto isAmbiguous = [&](int parts) {
            return std::ranges::any_of(paths, [&](const QString& other) {
                return other != path && other.section(u'/', -parts) == path.section(u'/', -parts);
            });
        };
        int parts = 1;
        while (isAmbiguous(parts))
            ++parts;
        const QString folder =
            parts == 1 ? QString() : shortened(path.section(u'/', -parts, -parts)) + (parts == 2 ? "/" : "/…/");
        titles.append(folder + shortened(path.section(u'/', -1)));
    }
    return titles;
}

} // namespace scopelens
