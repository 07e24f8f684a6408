#include "views/widgets/file_dialogs.h"

#include <QRegularExpression>

namespace scopelens {
namespace {

QFileDialog* dialogNear(QWidget* parent, const QString& title, const QString& near, const QString& filter)
{
    const QFileInfo file(near);
    auto* dialog = new QFileDialog(parent, title, file.isNativePath() ? file.path() : QDir::currentPath(), filter);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

} // namespace

QFileDialog* askToOpen(
    QWidget* parent, const QString& title, const QString& near, const QString& filter, QFileDialog::FileMode mode)
{
    QFileDialog* dialog = dialogNear(parent, title, near, filter + ";;All files (*)");
    dialog->setFileMode(mode);
    dialog->open();
    return dialog;
}

QFileDialog* askToSave(QWidget* parent, const QString& title, const QString& near, const QString& name)
{
    const QString suffix = name.section(u'.', -1);
    QFileDialog* dialog =
        dialogNear(parent, title, near, QStringLiteral("%1 files (*.%2)").arg(suffix.toUpper(), suffix));
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(name);
    dialog->open();
    return dialog;
}

QFileDialog* askForInputs(QWidget* parent, const QString& modelPath)
{
    return askToOpen(
        parent, "Run With Inputs", modelPath, "Inputs (*.npz *.npy *.pb *.json)", QFileDialog::ExistingFiles);
}

QFileDialog* askForExportPath(QWidget* parent, const QString& modelPath, const QString& suffix)
{
    return askToSave(
        parent, "Export " + suffix.toUpper(), modelPath, QFileInfo(modelPath).completeBaseName() + u'.' + suffix);
}

QInputDialog* askForMember(QWidget* parent, const QString& path, const QStringList& members)
{
    auto* dialog = new QInputDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QFileInfo(path).fileName());
    dialog->setLabelText("This archive holds several models. Which one do you want to open?");
    dialog->setOption(QInputDialog::UseListViewForComboBoxItems);
    dialog->setComboBoxItems(members);
    dialog->open();
    return dialog;
}

QString asFileName(const QString& name)
{
    constexpr qsizetype longest = 100;
    return name.right(longest).replace(QRegularExpression(R"([^\w.-]+)"), "_");
}

} // namespace scopelens
