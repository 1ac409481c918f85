removed {
  from = random_id.receipts

  lifecycle {
    destroy = false
  }
}

removed {
  from = terraform_data.receipts_policy

  lifecycle {
    destroy = false
  }
}

removed {
  from = terraform_data.audit_versioning

  lifecycle {
    destroy = false
  }
}
