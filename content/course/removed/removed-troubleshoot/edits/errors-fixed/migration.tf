# Finance takes over its four files. None of them may be deleted.

removed {
  from = local_file.invoices

  lifecycle {
    destroy = false
  }
}

removed {
  from = local_file.contracts

  lifecycle {
    destroy = false
  }
}

removed {
  from = local_file.audit_logs

  lifecycle {
    destroy = false
  }
}

removed {
  from = local_file.payroll

  lifecycle {
    destroy = false
  }
}
