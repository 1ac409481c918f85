resource "terraform_data" "schema" {
  input = var.schema_version
}
