terraform {
  required_providers {
    local = {
      source  = "hashicorp/local"
      version = ">= 2.5"

      configuration_aliases = [local.primary, local.replica]
    }
    random = {
      source  = "hashicorp/random"
      version = ">= 3.6"
    }
  }
}
