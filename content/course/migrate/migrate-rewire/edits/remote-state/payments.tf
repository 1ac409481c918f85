data "terraform_remote_state" "payments" {
  backend = "local"
  config = {
    path = "../payments/terraform.tfstate"
  }
}
