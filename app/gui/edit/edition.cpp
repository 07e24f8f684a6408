#include "app/gui/edit/edition.h"

#include <QFileInfo>

namespace scopelens {

QString Edition::command(const QString& path, const QString& member) const
{
    QStringList words{"scopelens", "edit", path, "-o", proposedPath(path, "edited")};
    if (!member.isEmpty())
        words += {"--member", member};
    for (const UserEdit& edit : edits)
        words += {edit.spelling().flag, QString::fromStdString(edit.word())};
    return shellLine(words);
}

EditionPointer nextEdition(const EditionPointer& base, const std::shared_ptr<const Report>& plain,
    const std::vector<UserEdit>& edits, const Progress& progress)
{
    const Copy step = applyUserEdits(plain, edits, {Grouping::All, progress});
    const auto next = std::make_shared<Edition>(base ? *base : Edition{Copy::of(plain)});
    next->copy.continueWith(step);
    next->copy.summary.append(step.summary.join(u' '));
    extend(next->edits, edits);
    return next;
}

IdMap idsBetween(const EditionPointer& from, const EditionPointer& to)
{
    if (!from)
        return to->copy.ids;
    const IdMap back = from->copy.ids.inverse(from->copy.report->model());
    return to ? back.then(to->copy.ids) : IdMap(back);
}

QString proposedPath(const QString& original, const QString& tag)
{
    const QFileInfo file(original);
    return file.path() + u'/' + file.completeBaseName() + u'.' + tag + ".onnx";
}

} // namespace scopelens
