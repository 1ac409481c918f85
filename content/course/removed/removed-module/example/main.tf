terraform {
  required_version = ">= 1.7"
}

module "site" {
  source = "./modules/site"
}
