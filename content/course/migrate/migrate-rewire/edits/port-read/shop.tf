data "terraform_remote_state" "shop" {
  backend = "local"
  config = {
    path = "../shop/terraform.tfstate"
  }
}
