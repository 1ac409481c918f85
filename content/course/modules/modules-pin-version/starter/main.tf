module "naming" {
  source  = "registry.tflab.test/platform/naming/random"
  version = "~> 1.2"

  project = "invoices"
}

# A bucket can't be renamed: a new name means a new, empty bucket.
resource "local_file" "bucket" {
  filename = "out/${module.naming.name}.bucket"
  content  = jsonencode(module.naming.tags)
}
