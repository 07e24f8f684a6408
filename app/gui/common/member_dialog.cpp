#include "app/gui/common/member_dialog.h"

#include <QFileInfo>
#include <QInputDialog>

namespace scopelens {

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

} // namespace scopelens
