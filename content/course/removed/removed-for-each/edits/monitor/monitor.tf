resource "terraform_data" "monitor" {
  input = local_file.log[0].filename
}
