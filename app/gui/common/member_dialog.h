#pragma once

#include <QStringList>

class QInputDialog;
class QWidget;

namespace scopelens {

/// Asks which of an archive's models to take, and deletes itself afterwards.
QInputDialog* askForMember(QWidget* parent, const QString& path, const QStringList& members);

} // namespace scopelens
