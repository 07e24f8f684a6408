#pragma once

#include "model/run/moment.h"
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
    void inspect(const std::shared_ptr<const Report>& report, const Address& address, const QStringList& notes = {},
        const Moment& moment = {});

    QSize sizeHint() const override { return {340, 400}; }

private:
    Requests& m_requests;
    std::shared_ptr<const Report> m_report;
    Address m_instance;
    QStringList m_notes;
    Moment m_moment;
};

} // namespace scopelens
