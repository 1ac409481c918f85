variable "import_ids" {
  description = "Import ids of the objects that this environment takes over from platform."
  type        = map(string)
}

import {
  to = random_id.database
  id = var.import_ids.database
}

import {
  to = terraform_data.nightly_backup
  id = var.import_ids.backup
}

import {
  to = module.invoices.random_id.this
  id = var.import_ids.bucket
}

import {
  to = module.invoices.terraform_data.policy
  id = var.import_ids.policy
}
