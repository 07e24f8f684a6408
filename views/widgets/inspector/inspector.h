#pragma once

#include "views/diagram/scene.h"
#include "views/widgets/rows/row_list.h"

namespace scopelens {

class Requests;

/// Everything known about the selection, or about the model where nothing is selected.
class Inspector : public RowList {
    Q_OBJECT

public:
    explicit Inspector(Requests& requests, QWidget* parent = nullptr);

    /// `report` may be null. `notes` are the user's on the address.
    void inspect(const std::shared_ptr<const Report>& report, const Address& address, const QStringList& notes = {});
    /// In place of the name of the file that the model was read from, which a copy shares with its original.
    void setFileName(const QString& name) { m_fileName = name; }
    QSize sizeHint() const override { return {340, 400}; }

private:
    Requests& m_requests;
    std::shared_ptr<const Report> m_report;
    Address m_instance;
    QStringList m_notes;
    QString m_fileName;
};

} // namespace scopelens
