removed {
  from = terraform_data.rule

  lifecycle {
    destroy = false
  }
}
