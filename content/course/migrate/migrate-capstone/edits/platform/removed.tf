removed {
  from = random_id.database

  lifecycle {
    destroy = false
  }
}

removed {
  from = terraform_data.nightly_backup

  lifecycle {
    destroy = false
  }
}

removed {
  from = module.invoices

  lifecycle {
    destroy = false
  }
}
