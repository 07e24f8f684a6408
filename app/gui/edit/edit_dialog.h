#pragma once

#include "views/widgets/edit_request.h"

#include <QDialog>

class QFormLayout;
class QLabel;
class QLineEdit;

namespace scopelens {

/// Asks for the argument of an edit, and stays open to say why one is refused. It deletes itself.
class EditDialog : public QDialog {
    Q_OBJECT

public:
    EditDialog(const std::shared_ptr<const Report>& report, const EditRequest& request, QWidget* parent);

    void showRefusal(const QString& why);

signals:
    void submitted(const std::vector<scopelens::UserEdit>& edits);

private:
    QLineEdit* addField(const QString& label, const QString& text);
    void addShapes(ValueId first);
    void addValue(ValueId value);
    void addAttribute(const EditRequest& request);

    std::shared_ptr<const Report> m_report;
    UserEdit m_edit;
    std::function<std::vector<UserEdit>()> m_read;
    QFormLayout* m_form;
    QLabel* m_refusal;
};

} // namespace scopelens
